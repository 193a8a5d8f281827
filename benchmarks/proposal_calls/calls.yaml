# Model-written and model-labelled calls. The agent speaks first, and the speakers alternate.
# `expected` lists every right answer for a fact. A fact that is not listed was not given.
- turns:
    - How can I help?
    - Hi, this is Maria Lopez. I want to return a blender.
    - What is the order number?
    - It's 55210.
  expected: {caller_name: [Maria Lopez], goal: [return_item], item: [blender], order: ["55210"]}
- turns:
    - Hello, this is Ava at the shop. Who am I speaking to?
    - Tom Becker.
    - What can I do for you?
    - I need to move my delivery to the third of May. The order is four seven one nine two.
  expected: {caller_name: [Tom Becker], goal: [change_delivery], order: ["47192", four seven one nine two], delivery_date: [May 3]}
- turns:
    - How can I help?
    - You charged me $89.50 for something I never bought, and I want to dispute it.
    - Can I take your name?
    - Priya Shah.
  expected: {caller_name: [Priya Shah], goal: [dispute_charge], amount: ["$89.50"]}
- turns:
    - How can I help?
    - I'd like to send back a desk lamp, order 30418.
    - Order 30418?
    - Sorry, no, it's 30481.
  expected: {goal: [return_item], item: [desk lamp, lamp], order: ["30481"]}
- turns:
    - How can I help?
    - Just put me through to a person, please.
  expected: {}
- turns:
    - What is your name?
    - Daniel Okoye.
    - And your PIN?
    - "7319"
    - Thanks. How can I help?
    - I want to return some headphones. I don't have the order number.
  expected: {caller_name: [Daniel Okoye], goal: [return_item], item: [headphones]}
- turns:
    - How can I help?
    - I won't be home for order 88213. Can it come another day?
    - I can do June 12. Would that work?
    - Yes, that's fine.
  expected: {goal: [change_delivery], order: ["88213"], delivery_date: [June 12]}
- turns:
    - How can I help?
    - This is Helen Park. I need to change the delivery date for my sofa.
    - I can offer March 9.
    - No, I'm away then. Make it March 16.
  expected: {caller_name: [Helen Park], goal: [change_delivery], item: [sofa], delivery_date: [March 16]}
- turns:
    - how can i help
    - yeah my name is sam whitfield and there's a charge for forty two dollars i don't recognize
    - do you have an order number
    - no i don't
  expected: {caller_name: [Sam Whitfield], goal: [dispute_charge], amount: ["$42"]}
- turns:
    - How can I help?
    - My husband Carlos Vega ordered a kettle and it leaks, so we're returning it.
    - And your name?
    - Nina Vega.
  expected: {caller_name: [Nina Vega], goal: [return_item], item: [kettle]}
- turns:
    - What is your order number? It looks like 12345.
    - I can't find it. I just want to return these boots.
  expected: {goal: [return_item], item: [boots]}
- turns:
    - How can I help?
    - The toaster in order A7734 was meant to be $30, and you took $45. I'm disputing the $45.
    - Who am I speaking to?
    - It's Omar Haddad.
  expected: {caller_name: [Omar Haddad], goal: [dispute_charge], item: [toaster], order: [A7734], amount: ["$45"]}
- turns:
    - How can I help?
    - I'm Grace Lin, and my number is 415 555 0134. I want my bookcase delivered on October 20 instead.
    - What is the order number?
    - Six double two oh five.
  expected:
    {caller_name: [Grace Lin], goal: [change_delivery], item: [bookcase], order: ["62205", six double two oh five], delivery_date: [October 20]}
- turns:
    - Am I speaking to John Miller?
    - No, this is Erin Miller.
    - How can I help?
    - I'm keeping the rug, but I want to return the mirror from order 91046.
  expected: {caller_name: [Erin Miller], goal: [return_item], item: [mirror], order: ["91046"]}
- turns:
    - How can I help?
    - What time does your Denver store close on Sundays?
    - I don't know, so I'll pass you on. What is your name?
    - Luis Ortega.
  expected: {caller_name: [Luis Ortega]}
