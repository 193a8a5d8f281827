name: card-disputes
listen: true

facts:
  caller_name: {from: display_name}
  tier: {from: verified_tier}
  factors: {from: verified_factors}
  stage: {from: dispute_charge.stage}
  account: {from: account_label, ask: "Which account is this about?"}
  charge: {from: disputed_txn_label, ask: "Which charge do you want to dispute?"}

secrets: [pin_attempt, otp_code]
ignore: [disputed_txn_id, code_confirmed, wrong_pins]

goals:
  dispute_transaction:
    label: Dispute a card transaction
    needs: [account, charge]
    tier: high

desks:
  disputes:
    may:
      unverified: [Explain how disputes work]
      medium: [Discuss the account, Freeze the card]
      high: [Raise the dispute]
