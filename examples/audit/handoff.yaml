name: card-disputes
listen: [caller_name, goal, attempts, account]

facts:
  account: {from: account_label, ask: "Which account do you mean?", say: the account}

secrets: [pin_attempt]

goals:
  dispute:
    label: Dispute a card transaction
    needs: [account]
