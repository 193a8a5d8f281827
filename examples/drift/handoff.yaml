name: card-disputes

# The charge must come from the bank's records, so it is not listened for.
listen: [caller_name, goal, attempts]

facts:
  dispute_amount: {type: money, ask: "How much was the charge?", say: the amount}
  dispute_merchant: {ask: "Which merchant was it?", say: the merchant}
  dispute_date: {type: date, ask: "When was the charge?", say: the date}

secrets: [pin_attempt]

goals:
  dispute_transaction:
    label: Dispute a card transaction
    needs: [dispute_amount, dispute_merchant, dispute_date]

desks:
  disputes:
    needs: [caller_name, tier, goal]
