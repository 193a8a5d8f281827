"""A contract and a state for each of ten trades, for reading the views as a caller or a desk would."""

from saidonce import Contract

TRADES = {
    "clinic": (
        """
        facts: {symptom: {say: your symptoms}, since: {ask: "When did it start?", say: when they started}}
        desks: {nurse: {say: the nurse, needs: [caller_name, symptom, since]}}
        """,
        {"caller_name": "Mei Tan", "symptom": "a rash on both arms"},
    ),
    "airline": (
        """
        facts: {booking: {type: id, say: your booking reference}}
        goals: {change_flight: {label: Change a flight, needs: [booking], tier: low}}
        """,
        {
            "caller_name": "Omar Haddad",
            "tier": "low",
            "goal": "change_flight",
            "booking": "QX4T7B",
            "note": "Was due out 2026-09-03T06:40:00+01:00",
            "attempts": "find_booking|ok\nrebook|failed|no_seats",
        },
    ),
    "restaurant": (
        """
        facts: {party_size: {type: integer}, day: {type: date}}
        goals: {book_table: {label: Book a table, needs: [party_size, day]}}
        desks: {host: {say: our host, needs: [caller_name, goal]}}
        """,
        {"caller_name": "Sam", "goal": "book_table", "party_size": 14, "day": "2026-12-19"},
    ),
    "insurer": (
        """
        facts: {policy: {type: id, say: your policy number}, incident_date: {type: date}}
        goals: {claim: {label: Make a claim, needs: [policy, incident_date], tier: medium}}
        """,
        {"caller_name": "Priya Nair", "goal": "claim", "policy": "H-20417"},
    ),
    "telecom": (
        "facts: {reason: {}}",
        {"caller_name": "Ada", "tier": "medium", "reason": "a double charge"},
    ),
    "council": ("goals: {missed_bin: {label: Report a missed bin}}", {}),
    "bank": (
        """
        facts: {payee: {}, amount: {type: money, currency: GBP}}
        goals: {pay: {label: Make a payment, needs: [payee, amount], tier: high}}
        desks: {payments: {say: our payments team}}
        """,
        {
            "caller_name": "Jo Bloggs",
            "tier": "medium",
            "goal": "pay",
            "payee": "Hart Roofing",
            "amount": 2400,
            "attempts": "send_otp|failed|30007",
        },
    ),
    "garage": (
        "facts: {registration: {type: id}}",
        {"caller_name": "Lee", "tier": "low", "goal": "The brakes squeal", "registration": "AB12CDE"},
    ),
    "shop": (
        """
        facts: {reason: {say: what is wrong}, order: {type: id, say: your order number}}
        goals: {refund: {label: Get a refund, needs: [order]}}
        desks: {support: {needs: [caller_name, goal, order]}}
        """,
        {"reason": "the lamp arrived broken", "order": "55210"},
    ),
    "utility": (
        "facts: {meter_reading: {type: integer}}",
        {"tier": "low", "meter_reading": 4471, "attempts": "submit_reading|rejected|too_low"},
    ),
}

TRAVEL = """
name: travel
locale: en_GB
facts:
  legs:
    type: records
    say: your flights
    fields:
      flight: {type: id}
      departs: {type: datetime}
      fare: {type: money, currency: GBP}
      extras: {type: list}
      checked_in: {type: boolean}
  slot: {type: datetime, label: Call back at}
  pickup: {type: time}
  email: {type: email}
  booking: {type: id}
  complaint: {ask: "What went wrong?"}
goals:
  change_flight: {label: Change a flight, needs: [legs]}
  complain: {label: Make a complaint, needs: [complaint]}
  add_bag: {label: Add a bag}
desks:
  bookings: {needs: [caller_name, goal]}
"""
LEGS = [
    {"flight": "BA117", "departs": "2026-09-03T06:40+01:00", "fare": 412.5, "extras": ["bag", "meal"]},
    {"flight": "BA178", "departs": "2026-09-10T18:05", "checked_in": False},
]
TRIP = {
    "caller_name": "Omar Haddad",
    "tier": "low",
    "goal": ["change_flight", "complain"],
    "legs": LEGS,
    "slot": "2026-08-29T14:30:00Z",
    "pickup": "05:15",
    "email": "omar.h@example.com",
    "complaint": "The app refused my PIN 7319 twice",
}


def handoff_in(trade):
    contract, state = TRADES[trade]
    return Contract(f"        name: {trade}\n        {contract.strip()}").build(state)
