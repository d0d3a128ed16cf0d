import type { Delivery, LeafCount } from "../../domain/delivery.js";
import { type GradingProfile, isPoor, qualityOf } from "../../domain/grading.js";

const LEAST_GRADED = 5;

/** Notices when a standard fails most of a factory's leaf, and works out one that fits the factory. */
export class StandardCheck {
  private graded = 0;
  private poor = 0;
  private readonly histograms = { primary: new Uint32Array(101), score: new Uint32Array(101) };

  constructor(private readonly profile: GradingProfile) {}

  add(figures: Delivery | LeafCount): void {
    // Events about poor leaf are poor by selection, whatever the standard.
    if (("reported_poor" in figures && figures.reported_poor) || qualityOf(figures, this.profile) === null) return;
    this.graded++;
    if (isPoor(figures, this.profile)) this.poor++;
    const value = figures.primary_percentage ?? figures.quality_score;
    if (value === null) return;
    const histogram = this.histograms[figures.primary_percentage === null ? "score" : "primary"];
    histogram[Math.floor(value)] = (histogram[Math.floor(value)] ?? 0) + 1;
  }

  warnings(file: string): string[] {
    if (this.graded < LEAST_GRADED || this.poor * 2 <= this.graded) return [];
    const [poor, graded] = [this.poor, this.graded].map((count) => count.toLocaleString("en"));
    const fact = `${file}: more than half of the graded leaf is poor (${poor} of ${graded}), so the standard may not be this factory's.`;
    return [`${fact} ${this.offer()} Named profiles are sri_lanka and north_india (grading.profile).`];
  }

  private offer(): string {
    for (const [scale, histogram] of Object.entries(this.histograms)) {
      const count = histogram.reduce((sum, each) => sum + each, 0);
      if (count * 2 < this.graded) continue;
      const quantile = (share: number): number => {
        let seen = 0;
        return histogram.findIndex((each) => {
          seen += each;
          return seen > count * share;
        });
      };
      const lowest = quantile(0.2);
      return `A standard relative to the factory would call its lowest fifth poor: set grading.poor_${scale}_below to ${lowest} and grading.critical_${scale}_below to ${Math.floor(lowest * 0.6)}.`;
    }
    return "For a standard relative to the factory, set grading.poor_grade to a lower grade.";
  }
}
