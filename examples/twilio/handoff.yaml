name: billing-line
listen: true

facts:
  reason:
    ask: What is wrong with the bill?
    say: what is wrong

secrets: [pin, session_token]

goals:
  billing_problem:
    label: Put a bill right
    needs: [reason]
    tier: medium

desks:
  accounts:
    say: our accounts team
    phone: "+14155550199"  # or `sip`, or for Flex `queue: WW...`
    answer_within: 30
    needs: [caller_name, tier, goal]
    may:
      medium: [Discuss an invoice, Issue a credit]
