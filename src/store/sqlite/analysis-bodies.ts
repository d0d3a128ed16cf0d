import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Analysis, Citation, FeedbackNote, Finding, NewAnalysis } from "../../domain/analysis.js";
import { withStanding } from "../analysis-index.js";
import { setProseApart } from "../set-prose-apart.js";
import { analysisSamples, type Sample } from "./analysis-samples.js";
import type { Connection } from "./connection.js";
import { figuresApart, figuresInPlace } from "./figures-apart.js";

const MOST_PASSAGES_HELD = 2000;
// A record and its sample fit a small window, which is quicker to set up. Searching it harder saves 6% in twice the time.
const SMALL_WINDOW = { level: 3, windowBits: 14, memLevel: 5, chunkSize: 1024 };

/** Reviews lie apart and uncompressed: they hold people's words, which must be erasable and never in a sample. */
export type PackedBody = { sample: number; body: Buffer; feedback: string | null };
export type StoredBody = PackedBody & Pick<Analysis, "id" | "farmer_id" | "collection_point_id">;

/** The columns of a `StoredBody`, from `analyses` joined to `analysis_bodies`. */
export const STORED_BODY = "id, farmer_id, collection_point_id, sample, body, feedback";

export type AnalysisBodies = {
  /** Compresses ahead of `pack`, and touches no table: other threads need not wait for it at the write lock. */
  prepare(analysis: NewAnalysis): void;
  /** Within a write. */
  pack(analysis: NewAnalysis): PackedBody;
  unpack(stored: StoredBody): Analysis;
};

type Compressed = { sample: Sample; body: Buffer };

/** A stored finding holds the digests of its citations, since a season cites the same few passages again and again. */
export function mapCitations<From, To>(analysis: NewAnalysis, convert: (citation: From) => To): NewAnalysis {
  const converted = (finding: Finding): Finding => ({
    ...finding,
    citations: (finding.citations as From[]).map(convert) as Citation[],
  });
  return {
    ...analysis,
    diagnosis: analysis.diagnosis && converted(analysis.diagnosis),
    secondary_diagnoses: analysis.secondary_diagnoses.map(converted),
  };
}

/** Records of one kind share most of their words. */
function kindOf({ agent_workflow, status, diagnosis, secondary_diagnoses }: NewAnalysis): string {
  const coded = diagnosis?.evidence[0]?.code !== undefined;
  return `${agent_workflow} ${status} ${diagnosis?.condition} ${secondary_diagnoses[0]?.category} ${coded}`;
}

/** Each record is deflated with earlier ones of its kind as the dictionary, to under a tenth of its size. */
export function analysisBodies({ sql, column }: Pick<Connection, "sql" | "column">): AnalysisBodies {
  const digests = new WeakMap<Citation, string>();
  // A passage never changes under its digest, so this cannot go stale.
  const passages = new Map<string, Citation>();

  const samples = analysisSamples({ sql, column });
  const prepared = new WeakMap<NewAnalysis, Compressed>();

  function digestOf(citation: Citation): string {
    const digest =
      digests.get(citation) ?? createHash("sha256").update(JSON.stringify(citation)).digest("base64url").slice(0, 16);
    digests.set(citation, digest);
    return digest;
  }

  function keepPassage(citation: Citation): void {
    const digest = digestOf(citation);
    if (column("SELECT 1 FROM passages WHERE digest = ?").get(digest) !== undefined) return;
    sql("INSERT INTO passages (digest, body) VALUES (?, ?)").run(digest, JSON.stringify(citation));
  }

  function passage(digest: string): Citation {
    let citation = passages.get(digest);
    if (!citation) {
      if (passages.size >= MOST_PASSAGES_HELD) passages.clear();
      citation = JSON.parse(column("SELECT body FROM passages WHERE digest = ?").get(digest) ?? "") as Citation;
      passages.set(digest, citation);
    }
    return { ...citation };
  }

  /** Less what the index row holds, and what is worked out on reading. */
  function recordOf(analysis: NewAnalysis): NewAnalysis {
    const record: NewAnalysis & Partial<Analysis> = mapCitations(analysis, digestOf);
    Object.assign(record, { id: "", farmer_id: null, collection_point_id: null, feedback: [] });
    if (record.standing) Object.assign(record, { standing: undefined, episode_id: undefined });
    return record;
  }

  /** A sample outlives any erasure, so it holds no words that a model wrote. */
  function asSample(analysis: NewAnalysis): Buffer {
    const withoutProse = (name: string, value: unknown): unknown => (name === "model_prose" ? undefined : value);
    return figuresApart(JSON.stringify(recordOf(setProseApart(withStanding(analysis))), withoutProse));
  }

  function compress(analysis: NewAnalysis, sample: Sample): Compressed {
    const text = figuresApart(JSON.stringify(recordOf(analysis)));
    return { sample, body: deflateRawSync(text, { ...SMALL_WINDOW, dictionary: sample.text }) };
  }

  return {
    prepare(analysis) {
      const sample = samples.nextKnown(kindOf(analysis), () => asSample(analysis));
      if (sample) prepared.set(analysis, compress(analysis, sample));
    },
    pack(analysis) {
      const nextSample = (): Sample => samples.next(kindOf(analysis), () => asSample(analysis));
      const { sample, body } = prepared.get(analysis) ?? compress(analysis, nextSample());
      samples.keep(sample);
      for (const finding of [analysis.diagnosis, ...analysis.secondary_diagnoses])
        finding?.citations.forEach(keepPassage);
      const feedback = analysis.feedback.length > 0 ? JSON.stringify(analysis.feedback) : null;
      return { sample: sample.id, body, feedback };
    },
    unpack({ id, farmer_id, collection_point_id, sample, body, feedback }) {
      const text = inflateRawSync(body, { dictionary: samples.text(sample), chunkSize: 4000 });
      const analysis = JSON.parse(figuresInPlace(text)) as NewAnalysis;
      Object.assign(analysis, { id, farmer_id, collection_point_id });
      if (feedback !== null) analysis.feedback = JSON.parse(feedback) as FeedbackNote[];
      return setProseApart(withStanding(mapCitations(analysis, passage)));
    },
  };
}
