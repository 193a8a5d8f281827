name: billing-line
listen: true

facts:
  reason:
    ask: What is wrong with the bill?
    say: what is wrong
  invoice:
    type: id
    ask: Which invoice is it?

secrets: [pin, payment_token]
ignore: [pin_failures]

goals:
  billing_problem:
    label: Put a bill right
    needs: [reason]
    tier: medium

desks:
  billing:
    say: our billing assistant
    needs: [caller_name, tier, goal]
    may:
      unverified: [Explain how billing works]
      medium: [Discuss an invoice]
  accounts:
    say: our accounts team
    sip: sip:accounts@sip.example.com
    needs: [caller_name, tier, goal, invoice]
    may:
      medium: [Discuss an invoice, Issue a credit]
