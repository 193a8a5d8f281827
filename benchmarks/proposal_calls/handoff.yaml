name: shop
listen: [caller_name, goal, order, item, delivery_date, amount]
facts:
  order: {type: id, label: Order number, ask: "What is the order number?"}
  item: {about: The product that the call is about, ask: "Which item is it?"}
  delivery_date: {type: date, about: The new delivery date that the caller wants, ask: "Which day would you like it delivered?"}
  amount: {type: money, currency: USD, about: The amount that was wrongly charged, ask: "How much was the charge?"}
goals:
  return_item: {label: Return an item, needs: [order, item]}
  change_delivery: {label: Change a delivery date, needs: [order, delivery_date]}
  dispute_charge: {label: Dispute a charge, needs: [amount]}
desks:
  support: {needs: [caller_name, goal]}
