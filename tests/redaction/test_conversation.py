import logging

import pytest

from saidonce import RedactingFilter, redact_turns


@pytest.mark.parametrize(
    "script",
    [
        """agent: Can you tell me your PIN?
        caller: four two => [PIN]
        agent: mm-hm
        caller: nine one => [PIN]
        agent: Thanks. And your zip code?
        caller: nine four one oh seven
        agent: How many cards do you have?
        caller: two
        caller: I already said 4291 => I already said [secret]""",
        """agent: what is your password
        caller: um it's blue harbor => um it's [password]
        agent: Thanks, that's correct.
        caller: Great, I want to dispute a charge""",
        """agent: Please read me the code we sent.
        caller: One moment.
        caller: 4821 => [code]
        agent: 4821, is that right? => [code], is that right?""",
        """agent: Please read me the code we sent.
        caller: I never got it
        agent: What is your order number?
        caller: 482913""",
        """caller: I need to reset my password
        agent: Happy to help. What's your zip code?
        caller: 90210
        agent: I have reset your password.
        caller: Perfect""",
        """agent: What's your PIN?
        caller: Why do you need it?
        agent: It's so I can verify you.
        caller: 4821 => [PIN]
        agent: That didn't match, can you try again?
        caller: 7730 => [PIN]
        agent: Thanks.
        caller: I need 300 for the hotel""",
        """agent: What's your card number?
        caller: 4111 => [card number]
        agent: yep
        caller: 1234 => [card number]
        agent: What are the three digits on the back?
        caller: 737 => [security code]
        agent: And a phone number?
        caller: four one five
        caller: five five five""",
        """caller: my password is Tiger77 => my password is [password]
        agent: Tiger77, got it => [secret], got it""",
        """caller: my pin is 48 => my pin is [PIN]
        caller: 21 => [PIN]""",
        """agent: What are your customer number and PIN?
        caller: 10417, and the PIN is 4242. => 10417, and the PIN is [PIN].
        agent: Thanks.
        caller: It's PX-2207, for customer 10417
        caller: I did say 4242 => I did say [secret]""",
        """caller: my pin is
        caller: 4421 => [PIN]""",
        """agent: Your PIN has been reset.
        caller: Thanks, I'm in 2204""",
        """agent: What's the six digit order number?
        caller: 482913
        agent: And the three digit number?
        caller: uh 229 => uh [security code]""",
        """agent: ¿Me dice su contraseña?
        caller: sí, es girasol => sí, es [password]""",
    ],
)
def test_an_answer_is_read_in_the_light_of_its_question(script):
    turns = [line.strip().split(": ", 1) for line in script.splitlines()]
    said = [(speaker, text.split(" => ")[0]) for speaker, text in turns]
    assert redact_turns(said) == [text.split(" => ")[-1] for _, text in turns]


@pytest.fixture
def log(caplog):
    redacting = RedactingFilter(secrets=lambda: ["tulip"])
    caplog.handler.addFilter(redacting)
    yield logging.getLogger("agent.tools")
    caplog.handler.removeFilter(redacting)


def test_the_filter_covers_arguments_tracebacks_and_extras(log, caplog):
    try:
        raise ValueError("bad word " + "tulip")
    except ValueError:
        log.exception("PIN is %d for order %s", 7319, "55512", extra={"otp": 889134, "tries": 3})
    [record] = caplog.records
    assert record.getMessage() == "PIN is [PIN] for order 55512"
    assert (record.otp, record.tries) == ("[code]", 3)
    assert "ValueError: bad word [secret]" in caplog.text
    assert "tulip" not in caplog.text


def test_arguments_that_do_not_fit_are_not_printed(log, caplog):
    log.warning("count %d", "tulip")
    assert "tulip" not in caplog.text
    assert "could not be formatted: TypeError" in caplog.text
