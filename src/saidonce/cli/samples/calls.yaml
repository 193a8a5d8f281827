# The calls of `saidonce demo --desk`. Each caller makes the next call on the list. All are invented.
callers: [
  Jordan Rivera, Amara Okafor, Wei Zhang, Tomás Herrera, Priya Nair, Noah Lindqvist, Fatima Haddad, Grace O'Neill,
  Kenji Watanabe, Elena Petrova, Marcus Bell, Chloé Dubois, Samir Khan, Hannah Weiss, Diego Salazar, Mei Tan,
  Oliver Grant, Zainab Yusuf, Lucas Ferreira, Ingrid Berg, Andre Thomas, Sofia Rossi, Daniel Cho, Leila Moradi,
]

calls:
  - desk: cards
    state:
      tier: medium
      factors: [Passphrase]
      goal: dispute_charge
      account: Everyday Checking
      charge: Northgate Fuel $248.00
      charge_date: "2026-08-29"
      card_last_four: "4821"
      note: Has never been to that station. Said that their PIN is 4242.
      attempts:
        - verify_passphrase|succeeded
        - send_otp_sms|failed|undeliverable|The second text did not arrive.
        - raise_dispute|blocked|insufficient_tier
      pin: "4242"
      otp_code: "889134"
  - desk: fraud
    state:
      tier: low
      factors: [Date of birth]
      goal: lost_card
      card_last_four: "0937"
      note: Travelling, and sounded worried.
      attempts: [freeze_card|failed|system_timeout]
      trip_destination: Lisbon
    turns:
      - [agent, "How can I help?"]
      - [caller, "I've lost my card, and I need it stopped."]
      - [agent, "When did you last have the card?"]
      - [caller, "Last night, at a restaurant near the station."]
  # This agent has no tools and no state. Its model invents the card's digits.
  - desk: payments
    turns:
      - [agent, "Who am I speaking to?"]
      - [caller, "This is {caller}. I need to trace a payment that never arrived."]
      - [agent, "Who was the payment to?"]
      - [caller, "Cedar Lane Dental."]
      - [agent, "How much was it?"]
      - [caller, "Three hundred and twenty dollars."]
      - [agent, "And which account is this about?"]
      - [caller, "Everyday Checking. My PIN is 7319, if you need it."]
    proposed:
      caller_name: "{caller}"
      goal: trace_payment
      payee: Cedar Lane Dental
      amount: $320
      account: Everyday Checking
      card_last_four: "4417"
  - desk: cards
    state:
      tier: high
      factors: [Passphrase, App approval]
      goal: trace_payment
      account: Joint Savings
      amount: 1250
      payee: Harbor View Lettings
      attempts: [search_payments|not_found]
  - desk: cards
    then: asks for a callback
    state:
      tier: medium
      factors: [Passphrase]
      goal: replace_card
      card_last_four: "5512"
      delivery: Next day
      attempts: [order_card|failed|address_mismatch]
  - desk: cards
    then: hangs up
    state:
      goal: dispute_charge
      charge: StreamBox annual plan $119.88
      attempts: [verify_passphrase|failed]
  - desk: fraud
    state:
      goal: report_scam
      note: Someone claiming to be from the bank asked for a one-time code.
      attempts: [verify_passphrase|failed|forgotten]
  - desk: cards
    state:
      tier: medium
      factors: [Passphrase]
      goal: replace_card
      card_last_four: "7308"
      attempts: [order_card|blocked|card_not_activated]
  - desk: cards
    state:
      tier: high
      factors: [Passphrase, One-time code]
      goal: dispute_charge
      account: Rewards Credit
      charge: Alder Street Hotel $612.40
      confirmed: [Has already contacted the merchant.]
      attempts: [raise_dispute|blocked|over_agent_limit]
      otp_code: "204816"
