# Maximum levels in grain for food; none of them applies to feed. Each was read in a copy of the text that it
# cites. Laws change: check them before you rely on them, and add your own under `compliance.limits` in
# sababu.yaml, or in the console. Yours replaces one for the same analyte, crop, market and use.

- analyte: Aflatoxin B1
  crops: [Wheat, Durum wheat, Maize, Sorghum]
  market: EU
  max: 2
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.1.12

- analyte: Aflatoxin B1
  crops: [Maize]
  market: EU
  intended_use: to_be_sorted
  max: 5
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.1.13

- analyte: Total aflatoxins
  crops: [Wheat, Durum wheat, Maize, Sorghum]
  market: EU
  max: 4
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.1.12

- analyte: Total aflatoxins
  crops: [Maize]
  market: EU
  intended_use: to_be_sorted
  max: 10
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.1.13

- analyte: Ochratoxin A
  crops: [Wheat, Durum wheat, Maize, Sorghum]
  market: EU
  intended_use: unprocessed
  max: 5
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.2.9

- analyte: Ochratoxin A
  crops: [Wheat, Durum wheat, Maize, Sorghum]
  market: EU
  intended_use: final_consumer
  max: 3
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.2.10

- analyte: Deoxynivalenol
  crops: [Wheat, Sorghum]
  market: EU
  intended_use: unprocessed
  max: 1000
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.4.1, as amended by Regulation (EU) 2024/1022

- analyte: Deoxynivalenol
  crops: [Durum wheat, Maize]
  market: EU
  intended_use: unprocessed
  max: 1500
  unit: µg/kg
  source: Regulation (EU) 2023/915, Annex I, 1.4.2, as amended by Regulation (EU) 2024/1022

- analyte: Moisture
  crops: [Wheat, Durum wheat]
  market: Codex
  max: 14.5
  unit: "%"
  source: Codex CXS 199-1995

- analyte: Ergot
  crops: [Wheat]
  market: Codex
  max: 0.05
  unit: "%"
  source: Codex CXS 199-1995
