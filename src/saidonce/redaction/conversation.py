"""Redacts a conversation turn by turn, so that a bare answer is read in the light of its question."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from saidonce.language.vocabulary import Tokens
from saidonce.redaction.kinds import HARMLESS, NO_TOPIC, Kind, Span, Topic
from saidonce.redaction.redactor import Redactor, Secrets, default_redactor

# A question is forgotten after this many replies that do not answer it.
_PATIENCE = 3
_TURNS_AWAITED = 10
_MAX_LEARNED = 32
_MAX_HEARD = 40


@dataclass(repr=False)
class _OpenQuestion:
    topic: Topic
    asker: Hashable
    heard: str = ""
    """The answer so far, which may come in pieces."""
    waited: int = 0

    @property
    def is_answered(self) -> bool:
        """Whether as much has been heard as the secret usually has."""
        return bool(self.heard) and all(
            kind.in_words or len(self.heard) >= kind.usual[0] for kind in self.topic.secrets
        )


class Conversation:
    """The redactor for one call. Give it each turn as it happens."""

    def __init__(self, *, secrets: Secrets = (), redactor: Redactor | None = None) -> None:
        self._given = self._redactor = (redactor or default_redactor()).knowing(secrets)
        self._topics = self._given.topics
        self._learned: dict[str, None] = {}
        self._question: _OpenQuestion | None = None
        self._awaited: dict[Kind, int] = {}
        """The secrets that were spoken of and not given, each with the last turn in which it is expected."""
        self._turn = self._vetting_until = 0

    @property
    def secrets(self) -> tuple[str, ...]:
        """The values of the latest secrets found so far."""
        return tuple(self._learned)

    def redact(self, speaker: Hashable, text: str) -> str:
        """Return the turn without its secrets. A secret found in one turn is known in those that follow."""
        redactor, question = self._redactor, self._question
        tokens = redactor.tokenize(text)
        self._turn += 1
        topic = self._topic(speaker, tokens)
        if self._topics.speaks_of_security(tokens):
            self._vetting_until = self._turn + _TURNS_AWAITED
        if self._turn <= self._vetting_until:
            topic = topic._replace(is_vetting=True)
        spans, is_settled = self._detect(tokens, topic)
        self._learn([span.value for span in spans if span.value])
        if question and speaker != question.asker:
            self._hear(question, spans, is_evasive=self._topics.is_evasive(tokens))
        self._question = self._question_after(speaker, tokens, spans)
        self._await(tokens, spans)
        return redactor.settle(text, spans, topic, is_settled=is_settled) if spans else text

    def _topic(self, speaker: Hashable, tokens: Tokens) -> Topic:
        """Return what a turn answers. A caller often gives a secret some turns after it was asked for."""
        question, topic = self._question, NO_TOPIC
        if question and (speaker != question.asker or self._topics.is_read_back(tokens)):
            topic = question.topic
        awaited = tuple(kind for kind, last_turn in self._awaited.items() if self._turn <= last_turn)
        if topic.secrets or topic.is_harmless or not awaited:
            return topic
        return Topic(awaited, is_date=topic.is_date, is_only_mentioned=True)

    def _await(self, tokens: Tokens, spans: list[Span]) -> None:
        """Note the secrets that a turn speaks of, and forget those that it gives."""
        self._awaited |= {
            kind: self._turn + _TURNS_AWAITED for kind in self._topics.named_in(tokens) if not kind.in_words
        }
        given = {span.placeholder for span in spans}
        self._awaited = {kind: turn for kind, turn in self._awaited.items() if kind.placeholder not in given}

    def _detect(self, tokens: Tokens, topic: Topic) -> tuple[list[Span], bool]:
        spans, is_settled = self._redactor.detect(tokens, topic)
        if not (topic.secrets and topic.is_harmless):
            return spans, is_settled
        # Asked for with something harmless, the secret is the number that has its commonest length.
        lengths = {kind.placeholder: kind.usual[:1] for kind in topic.secrets if not kind.in_words}
        likeliest = [span for span in spans if len(span.value) in lengths.get(span.placeholder, ())]
        if not likeliest:
            # Learning a customer number as a secret would remove it from the handoff.
            return [span._replace(value="") for span in spans], is_settled
        return [*likeliest, *self._redactor.detect(tokens, HARMLESS)[0]], False

    def _hear(self, question: _OpenQuestion, spans: list[Span], *, is_evasive: bool) -> None:
        """Note a reply to the open question."""
        values = "".join(span.value for span in spans)
        question.waited = 0 if spans else question.waited + 1
        if question.heard and values.isdecimal() and not question.is_answered:
            self._learn([question.heard + values])
        question.heard = (question.heard + values)[-_MAX_HEARD:]
        if spans and not is_evasive and len(question.topic.secrets) == 1 and question.topic.secret_in_words:
            question.heard = question.heard or "?"
            question.topic = question.topic._replace(is_only_mentioned=True)

    def _question_after(self, speaker: Hashable, tokens: Tokens, spans: list[Span]) -> _OpenQuestion | None:
        """Return the question that is open once this turn is over."""
        topics, question = self._topics, self._question
        if question and question.waited > _PATIENCE:
            question = None
        if topics.breaks_off(tokens) and (named := topics.named_in(tokens)):
            # Whoever said so goes on with it.
            return _OpenQuestion(Topic(named[-1:]), asker=None, heard="".join(span.value for span in spans))
        is_reply = question is not None and speaker != question.asker
        gives_a_secret = bool(spans) and (is_reply or "?" not in tokens.folded)
        if not gives_a_secret and (topic := topics.asked_for(tokens, is_vetting=self._turn <= self._vetting_until)) != NO_TOPIC:
            return _OpenQuestion(topic, speaker)
        if question and question.topic.secrets:
            return question if is_reply else self._follow_up(question, tokens)
        return question if is_reply or topics.is_read_back(tokens) else None

    def _follow_up(self, question: _OpenQuestion, tokens: Tokens) -> _OpenQuestion | None:
        """Return what remains of a question for a secret once its asker has spoken again."""
        secrets, is_harmless = question.topic[:2]
        if self._topics.is_retry(tokens):
            return _OpenQuestion(
                Topic(secrets, is_harmless), question.asker, "" if question.is_answered else question.heard
            )
        if not question.is_answered and (self._topics.is_read_back(tokens) or "?" not in tokens.folded):
            return question
        return None

    def _learn(self, secrets: list[str]) -> None:
        if secrets:
            self._learned = dict.fromkeys([*self._learned, *secrets][-_MAX_LEARNED:])
            self._redactor = self._given.knowing(self._learned)


def redact_turns(turns: Iterable[tuple[Hashable, str]], *, secrets: Secrets = ()) -> list[str]:
    """Return the text of each `(speaker, text)` turn without its secrets, bare answers included."""
    conversation = Conversation(secrets=secrets)
    return [conversation.redact(speaker, text) for speaker, text in turns]
