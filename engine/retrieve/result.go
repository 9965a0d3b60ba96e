package retrieve

import (
	"context"
	"strings"

	"ctxpan/engine/intent"
	"ctxpan/engine/job"
	"ctxpan/engine/knowledge"
	"ctxpan/engine/pack"
	"ctxpan/engine/prime"
	"ctxpan/engine/rank"
	"ctxpan/index/text"
)

// Result is the answer to a request. It is plain data, and outlives the snapshot that it came from.
type Result struct {
	Task       string // redacted
	Intent     intent.Intent
	Job        Job
	Route      intent.Depth
	Role       string
	Scope      []string // the kinds of file that the task is about
	Cycles     []Cycle
	Stop       string
	Level      Level
	Because    string       // why the search went to that level, or no further
	Notices    []string     // what went wrong on the way, and was worked around
	Needs      []pack.Tally // as the pack meets them or, for a search, the last cycle
	Confidence Grade        // of the ranking alone
	Grade      Grade
	Files      []File // the last cycle's relevant files, or the fallback; pins first, then best first
	Fallback   bool   // nothing was relevant, so Files are those with uncommitted changes
	Changes    int    // files in the diff that was asked for; Files lacks the deleted ones
	Skipped    []Skip
	Pack       *pack.Pack // nil for a search
	Cached     bool       `json:"-"`

	Knowledge   []knowledge.Passage // from outside the repository, best first
	RemoteCalls RemoteCalls         `json:"-"`
	Volatile    bool                `json:"-"` // it could change while the work tree does not, so the query cache must not keep it

	Holding prime.Holding               `json:"-"` // what the reader of a follow-up had before it
	Record  func(context.Context) error `json:"-"` // see Delivered
}

// Delivered records in the reader's baseline, if the request named one, that they have the pack.
func (r *Result) Delivered(ctx context.Context) error {
	if r.Record == nil {
		return nil
	}
	return r.Record(context.WithoutCancel(ctx))
}

// Job is the kind of work that the task asks for.
type Job struct {
	Kind  job.Kind `json:"kind"`
	Title string   `json:"title"` // such as "uses of ResetToken"
}

// IsEmpty reports whether there is nothing to show, not even a fallback.
func (r *Result) IsEmpty() bool {
	return len(r.Files)+len(r.Knowledge) == 0 && (r.Changes == 0 || r.Pack == nil)
}

// Found reports whether anything was relevant or pinned.
func (r *Result) Found() bool { return !r.IsEmpty() && !r.Fallback }

// NeedsSummary says in a few words how far the needs are met, as in "27 of 27 uses, no test found".
func (r *Result) NeedsSummary() string {
	var parts []string
	for _, need := range r.Needs {
		parts = append(parts, need.Short())
	}
	return strings.Join(parts, ", ")
}

// GapTexts words the needs that are unmet, and the other gaps that the last cycle left open.
func (r *Result) GapTexts() []string {
	var texts []string
	for _, need := range r.Needs {
		if !need.IsMet() {
			texts = append(texts, need.String())
		}
	}
	for _, gap := range r.Cycles[len(r.Cycles)-1].Gaps {
		if gap.Kind != UnmetNeed {
			texts = append(texts, gap.Text)
		}
	}
	return texts
}

// RemoteCalls are the questions to services that a CachedOnly request did not wait for. Their answers go to the cache.
type RemoteCalls []func(context.Context) error

// Run makes the calls without holding the index. If any was answered, the same request now has a better result.
func (calls RemoteCalls) Run(ctx context.Context) (answered bool, notices []string) {
	for _, call := range calls {
		err := call(ctx)
		if err == nil { // its answer may change the next question, or make it needless
			return true, notices
		}
		notices = append(notices, err.Error())
	}
	return false, notices
}

// Cycle is one round of dispatch, evaluate and refine.
type Cycle struct {
	Keywords []string // from the task and the user
	Learned  []string // from earlier cycles
	Patterns []string
	Excludes []string
	Methods  []Method
	Files    []File
	Needs    []pack.Tally
	Gaps     []Gap // open after this cycle
	Closed   []Gap // open before it, and no longer
	// What the next cycle does differently. The last cycle's are what one more would do.
	Refinements []Refinement
}

// Method says how many of a cycle's files one way of searching found.
type Method struct {
	Name  string `json:"name"`
	Files int    `json:"files"`
}

// File is a file that a cycle found.
type File struct {
	Path      string
	Kind      string
	Relevance float64
	Score     float64
	Origin    Origin
	Reasons   []string
	Methods   []string
	Gaps      []string            // the subjects of the open gaps that arise here
	Signals   []rank.Contribution // they add up to Score
	Best      []text.Range        // its likeliest regions, best first
	Sites     []text.Range        // the lines that changed, or that have a name which the job follows
}

// Origin says who chose a file.
type Origin int

// The origins.
const (
	Ranked  Origin = iota // the search
	Pinned                // the user
	Changed               // the diff that the user asked for
)

// IsPinned reports whether the user pinned the file, or some of it.
func (f File) IsPinned() bool { return f.Origin == Pinned }

// IsRequested reports whether the user asked for the file, so that no score decides its place.
func (f File) IsRequested() bool { return f.Origin != Ranked }

// Band names the file's band of relevance.
func (f File) Band() string { return rank.Band(f.Relevance) }

// GapKind is a sort of gap.
type GapKind string

// The kinds of gap.
const (
	MissingDefinition GapKind = "definition" // strong code uses it, and the selection lacks it
	UncoveredWord     GapKind = "word"       // the task has it, and no strong file does
	UnknownName       GapKind = "unknown"    // the task has it, and no file at all does
	UnmetNeed         GapKind = "need"       // its subject is the need's ID
)

// Gap is something that the selection lacks.
type Gap struct {
	Kind     GapKind
	Subject  string
	Text     string
	Path     string // where it arises, if in a file
	Critical bool   // the loop goes on while one is open
}

// RefinementKind is a sort of refinement.
type RefinementKind string

// The kinds of refinement.
const (
	Fetch       RefinementKind = "fetch" // its subject is the ID of a need
	LearnedTerm RefinementKind = "term"
	Respelling  RefinementKind = "spelling"
	RelatedWord RefinementKind = "related"
	Focus       RefinementKind = "focus"
	Narrowing   RefinementKind = "pattern"
	RulingOut   RefinementKind = "exclude"
)

// Refinement is one change to the query. Naming its Subject in Request.DroppedTerms undoes it.
type Refinement struct {
	Kind    RefinementKind
	Subject string
	From    string // the task's word that it respells or is related to
}

func (r Refinement) isFetch() bool { return r.Kind == Fetch }

func (r Refinement) isRewording() bool { return r.From != "" }

func (r Refinement) String() string {
	switch r.Kind {
	case Respelling:
		return r.From + " → " + r.Subject
	case RelatedWord:
		return r.From + " ≈ " + r.Subject
	case Fetch:
		return "fetch " + r.Subject
	case Focus:
		return "focus on " + r.Subject
	case Narrowing:
		return "look in " + r.Subject
	case RulingOut:
		return "− " + r.Subject
	}
	return "+ " + r.Subject
}

// Skip is a file that cannot be searched.
type Skip struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}
