# Invented: a buyer's terms, not any authority's.
compliance:
  policies:
    - crop: Wheat
      mandatory_test_types: [Moisture, Aflatoxin B1]
      mandatory_certificate_types: [FAO GAP]
      max_test_age_days: 14
  limits:
    - analyte: Moisture
      crops: [Wheat]
      market: EU
      max: 13
      unit: "%"
      source: Example buyer's contract, clause 4
