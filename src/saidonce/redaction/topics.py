"""Works out which secrets, and which harmless numbers, a turn asks for."""

from saidonce.language.questions import asked_in
from saidonce.language.vocabulary import Tokens
from saidonce.redaction.evidence import Evidence
from saidonce.redaction.kinds import KINDS, NO_TOPIC, Kind, Topic


class TopicReader:
    """Reads the turns that set the topic of those after them. It is immutable."""

    def __init__(self, evidence: Evidence) -> None:
        self._vocabulary, self._kinds = evidence.vocabulary, evidence.kinds
        self._rules = evidence.rules("turns")
        self._is_mentioned = evidence.pattern(evidence.table["turns"]["mentioned"], backwards=True).match
        self._cues, self._labels = evidence.tags_in("cue"), evidence.tags_in("label-card_hint-date-address-last_four")

    def asked_for(self, tokens: Tokens, *, is_vetting: bool) -> Topic:
        """Return what a turn asks for, as far as it matters to redaction."""
        rules = self._rules
        if not rules["subject"].search(tokens.tags):
            return NO_TOPIC
        secrets: list[Kind] = []
        is_harmless = is_date = False
        for wanted in asked_in(tokens, self._vocabulary):
            named = self.secrets_wanted(wanted.tags)
            secrets += (kind for _, kind in named)
            if is_vetting and not named and rules["personal"].search(wanted.tags):
                secrets.append(KINDS["answer"])
                continue
            # "Do you need my account number too?" leaves the question as it was.
            is_asked = rules["also_harmless" if named else "harmless"].search(wanted.tags)
            is_harmless |= bool(is_asked) and not rules["own"].search(wanted.tags)
            is_date |= bool(rules["date"].search(wanted.tags))
        return Topic(tuple(dict.fromkeys(secrets)), is_harmless, is_date)

    def secrets_wanted(self, tags: str) -> list[tuple[int, Kind]]:
        """Return the place and kind of each secret that a request asks for, and does not only speak of."""
        asked = [
            found.start()
            for found in self._rules["askable"].finditer(tags)
            if not self._is_mentioned(tags[max(found.start() - 4, 0) : found.start()][::-1])
            and not self._rules["postcode"].match(tags, found.start())
        ]
        # A hint such as "six digit" counts only if nothing else says what is wanted.
        sure = [at for at in asked if tags[at] in self._cues]
        return [
            (at, self._kinds[tags[at]][0]) for at in sure or (asked if self._labels.isdisjoint(tags) else ())
        ]

    def named_in(self, tokens: Tokens) -> tuple[Kind, ...]:
        """Return the secrets that a turn speaks of at all."""
        return tuple(self._kinds[tag][0] for tag in self._rules["named"].findall(tokens.tags))

    def breaks_off(self, tokens: Tokens) -> bool:
        """Return whether a turn stops short of a secret or of its end, as "my PIN is" does."""
        return bool(self._rules["breaks_off"].search(tokens.tags))

    def is_read_back(self, tokens: Tokens) -> bool:
        """Return whether a turn only acknowledges an answer or says it back."""
        return bool(self._rules["read_back"].fullmatch(tokens.tags))

    def speaks_of_security(self, tokens: Tokens) -> bool:
        """Return whether a turn names a secret or speaks of verifying someone."""
        return bool(self._rules["vetting"].search(tokens.tags))

    def is_evasive(self, tokens: Tokens) -> bool:
        """Return whether a reply declines to answer, or asks for something itself."""
        return bool(self._rules["refusal"].search(tokens.tags))

    def is_retry(self, tokens: Tokens) -> bool:
        """Return whether a turn asks for the last answer again, or for the rest of it."""
        return bool(self._rules["retry"].search(tokens.tags))
