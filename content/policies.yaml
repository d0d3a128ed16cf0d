# What a lot must have before it leaves. This one is an example, and no authority's rule: add your own under
# `compliance.policies` in sababu.yaml, or in the console. Yours replaces it for the same crop and season.
- crop: Wheat
  season: 2026-Spring
  mandatory_test_types: [Moisture, Mycotoxin]
  max_test_age_days: 7
  example: true
