name: parcel-line
listen: true

facts:
  problem:
    ask: What went wrong with the delivery?
    say: what went wrong
  parcel:
    type: id
    ask: What is the parcel's number?
    say: the parcel's number

secrets: [pin, locker_code]
ignore: [pin_failures]

goals:
  parcel_problem:
    label: Put a delivery right
    needs: [problem]
    tier: medium

desks:
  claims:
    say: our claims assistant
    needs: [caller_name, tier, goal]
    may:
      unverified: [Explain how claims work]
      medium: [Discuss a parcel]
  depot:
    say: the depot team
    sip: sip:depot@pbx.example.com
    answer_within: 30
    needs: [caller_name, tier, goal, parcel]
    may:
      medium: [Discuss a parcel, Send a replacement]
