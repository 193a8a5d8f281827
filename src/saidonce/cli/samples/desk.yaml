# The contract of `saidonce demo --desk`.
name: card-services
listen: true
transcript: true

facts:
  account: {ask: "Which account is this about?"}
  charge: {ask: "Which charge do you want to dispute?"}
  charge_date: {type: date, label: Charged on}
  card_last_four:
    {type: last4, label: Card ending, ask: "What are the card's last four digits?", say: the card's details}
  last_seen: {label: Last had it, ask: "When did you last have the card?", say: when you last had it}
  amount: {type: money, currency: USD, ask: "How much was the payment?"}
  payee: {ask: "Who was the payment to?"}
  delivery: {type: choice, choices: [Standard, Next day], ask: "How soon do you need the new card?"}

secrets: [pin, otp_code]

goals:
  dispute_charge: {label: Dispute a card charge, needs: [account, charge], tier: high}
  lost_card: {label: Report a lost card, needs: [card_last_four, last_seen], tier: low}
  replace_card: {label: Replace a damaged card, needs: [card_last_four, delivery], tier: medium}
  trace_payment: {label: Trace a missing payment, needs: [account, amount, payee], tier: medium}
  report_scam: {label: Report a scam call, tier: low}

desks:
  cards:
    label: Card services
    queue: cards
    may:
      unverified: [Explain how disputes work]
      low: [Freeze the card]
      medium: [Discuss the account, Order a new card]
      high: [Raise a dispute, Change the address]
  fraud:
    say: our fraud team
    phone: "+14155550199"
    needs: [caller_name, tier, goal, card_last_four]
    may:
      unverified: [Take a report]
      low: [Freeze the card]
      high: [Reverse a payment]
  payments:
    say: our payments team
    needs: [caller_name, goal]
    may:
      unverified: [Take a report]
      medium: [Trace a payment]
  payments_agent:
    label: Payments assistant
    agent: /agents/payments
    needs: [caller_name, tier, goal]
    may:
      medium: [Trace a payment]
