# An example, with invented thresholds. It takes effect once added: sababu definitions add FILE
type: wet_leaf_week
description: Collection points whose leaf came in wet through a week with little rain.
trigger:
  type: scheduled
  cron: "0 5 * * 1"
  scope: collection_point
  days: 7
inputs: [figures, weather]
category: handling
rag_enabled: false
conditions:
  - id: wet_leaf_in_dry_weather
    when:
      figures:
        moisture_percentage: { above: 82 }
      weather:
        rain_mm: { below: 10 }
      min_deliveries: 10
    confidence: 0.7
    details: Leaf from this collection point was wetter than the week's rain accounts for.
