"""The redactor's rates on its labelled cases."""

from tests.redaction.scoring import rates


def main():
    for name in ("held_out", "recognised_held_out", "tuning", "recognised_tuning"):
        print(f"{name}:", ", ".join(f"{group} {share:.1%}" for group, share in rates(name).items()))
        print(f"{name}, with no digit left: recognised {rates(name, slack=0)['recognised']:.1%}")


if __name__ == "__main__":
    main()
