"""What is saved: plain data with no rules in it.

A field added after a release needs a default, so that older documents still open. Defaults are left out of the
document, so a released default never changes. Whatever can be worked out from the rest is not stored.
Every field says who may know it: see `rules.model.secrecy_marks`.
"""
