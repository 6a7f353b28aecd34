"""The main job: find out why a function that looks linear is not.

probe examples/contacts.py:dedupe --sizes 1e3..1e4
probe examples/contacts.py:dedupe_with_set --expect n
"""


def dedupe(emails: list[str]) -> list[str]:
    unique = []
    for email in emails:
        address = email.strip().lower()
        if address not in unique:
            unique.append(address)
    return unique


def dedupe_with_set(emails: list[str]) -> list[str]:
    return list(dict.fromkeys(email.strip().lower() for email in emails))
