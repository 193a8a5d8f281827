"""What the desk had to ask, by its own word or by an audit's. A finding counts once, whoever makes it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from saidonce.core.contract import Contract
from saidonce.protocol import MAX_FINDINGS, MAX_QUESTION_LENGTH, Audited
from saidonce.store import rows
from saidonce.store.accounts import Account
from saidonce.store.database import Database, Transaction
from saidonce.store.rows import Stored
from saidonce.store.tables import findings, handoffs
from saidonce.store.tallies import Measure, Source

Finding = tuple[Measure, str]

_MAX_PER_HANDOFF = 6 * MAX_FINDINGS


class Audits:
    def __init__(self, database: Database, contract: Contract) -> None:
        self._database = database
        self._contract = contract

    def record(self, results: Sequence[Audited], account: Account) -> list[str]:
        """Adds the results for this account's desks to what is known, and returns their references."""
        redact = self._contract.spec.redactor.redact
        asked: dict[str, list[str]] = defaultdict(list)
        texts: dict[str, list[Finding]] = defaultdict(list)
        for result in results:
            asked[result.reference] += result.asked_again
            texts[result.reference] += worded(Measure.SECRET, map(redact, result.secrets))
            texts[result.reference] += worded(Measure.UNMATCHED, map(redact, result.unmatched))
        query = handoffs.select().where(handoffs.c.reference.in_(asked), rows.visible_to(account))
        with self._database.write() as transaction:
            found = rows.select(transaction.connection, query.order_by(handoffs.c.id).with_for_update())
            for row in found:
                repeated = repeats(self._contract, row, asked[row.reference])
                note(
                    transaction, row, Source.AUDIT, [(Measure.AUDITED, ""), *repeated, *texts[row.reference]]
                )
        return [row.reference for row in found]


def repeats(contract: Contract, row: Stored, asked: Sequence[str]) -> list[Finding]:
    """What it means that these facts were asked for. One that the desk itself added is no repeat."""
    if not asked:
        return []
    handoff = contract.read(row.last_sent)
    repeated = [fact for fact in asked if handoff.is_repeat(fact)]
    found = [(Measure.REPEATED, fact) for fact in repeated]
    return [(Measure.BROKEN, ""), *found] if any(map(handoff.breaks_promise, repeated)) else found


def worded(measure: Measure, redacted: Iterable[str]) -> list[Finding]:
    """Texts that differ only in letter case, spacing, commas or end marks are one finding."""
    plain = (" ".join(text.lower().replace(",", " ").split()).strip("¿?¡!. ") for text in redacted)
    return [(measure, text[:MAX_QUESTION_LENGTH]) for text in plain if text]


def note(transaction: Transaction, row: Stored, source: Source, found: Iterable[Finding]) -> None:
    """Counts what is new about a row that is locked."""
    connection, mine = transaction.connection, findings.c.handoff_id == row.id
    earlier = connection.execute(sa.select(findings).where(mine))
    known = {(finding.measure, finding.subject): finding.source for finding in earlier}
    new = []
    for measure, subject in dict.fromkeys(found):
        if (finder := known.get((measure, subject))) is None:
            new.append((measure, subject))
        elif finder not in (source, Source.BOTH):
            this = findings.update().where(mine).filter_by(measure=measure, subject=subject)
            connection.execute(this.values(source=Source.BOTH))
            transaction.counts[row.tally(measure, subject, finder)] -= 1
            transaction.counts[row.tally(measure, subject, Source.BOTH)] += 1
    if new := new[: _MAX_PER_HANDOFF - len(known)]:
        shared = {"handoff_id": row.id, "source": source}
        values = [{"measure": measure, "subject": subject, **shared} for measure, subject in new]
        connection.execute(findings.insert(), values)
        transaction.counts.update(row.tally(*finding, source) for finding in new)
