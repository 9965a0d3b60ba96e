// Package pack turns ranked code into the text that a model sees, within a token budget.
package pack

import (
	"cmp"
	"errors"
	"fmt"

	"ctxpan/engine/intent"
	"ctxpan/engine/tokens"
	"ctxpan/index"
	"ctxpan/index/text"
)

// Detail is how much of a file the user wants.
type Detail string

// The details. Auto packs a file's best definitions, or all of it if it is short or mostly needed.
const (
	Auto    Detail = ""
	Whole   Detail = "whole"
	Regions Detail = "regions"
	Outline Detail = "outline"
)

// Options say how to pack.
type Options struct {
	Budget    int    // tokens in the whole text
	Window    int    // the model's context window, from which a budget is derived; it also caps Budget
	Bare      bool   // the context alone
	Format    Format // XML if empty
	Tokenizer string // tokens.Default if empty
	Template  string // the text of a Go template that writes the pack instead; see templateData
	NeedsOnly bool   // pack only the lines of needs that the reader lacks
}

// Input is what there is to pack.
type Input struct {
	Task            string // already redacted
	Intent          intent.Name
	IsIntentGuessed bool // the wording gave no cue, so the instructions set no aim
	Role            intent.Role
	Fallback        bool     // nothing matched, and the sources are the uncommitted files
	Sources         []Source // best first
	Needs           []Need
	Signatures      []Signature // the most needed first
	Changes         *Changes    // nil for none
	Reader          *Reader     // nil for a pack that stands alone
	Allowed         []string    // text that looks like a secret but is not
}

// Source is a file on offer.
type Source struct {
	Path      string
	Origin    string // the knowledge source that it is from; empty for the repository
	Language  string
	Encoding  string // what it was decoded from; empty if it is valid UTF-8
	Relevance float64
	Document  func() *index.Document
	Detail    Detail
	Pinned    bool
	Pins      []text.Range // the pinned lines; none if all are
	Omitted   []text.Range // lines that the user dropped, in order
	Snippets  []Snippet
}

// Snippet is some lines of a source, and the chance that the model needs them.
type Snippet struct {
	text.Range
	Value   float64
	Name    string // of the definition that it is, or is a piece of
	IsExact bool   // it is packed as it is; otherwise it is a region, and brings its whole unit
	PinOnly bool   // packed only as part of a pin that must be cut
}

// Pack is the text for the model, and an account of it.
type Pack struct {
	Text       string
	Tokens     int
	Budget     int
	Estimate   bool // the model's own tokenizer is not public
	Sections   Sections
	Files      []File
	Signatures []Signature `json:"-"`
	Needs      []Tally
	Dropped    []string // relevant files for which there was no room
	Redacted   []Finding
	Flagged    []Finding // lines that read as instructions to a model
	Notes      []string  // what the user should know, such as a pin that was cut
	FollowUp   *FollowUp // nil if it stands alone
	Delivery   Delivery
}

// Sections holds the tokens of each part of a pack.
type Sections struct {
	System  int `json:"system"`
	Context int `json:"context"`
	User    int `json:"user"`
}

// File is what a pack holds of one file.
type File struct {
	Path     string
	Ranges   []text.Range
	Whole    bool
	Tokens   int
	Encoding string // as in Source
}

// Finding is a line that the guard acted on.
type Finding struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Rule string `json:"rule"`
}

// The share of a window that goes to context.
var contextShares = map[intent.Name]float64{
	intent.Explain: 0.6, intent.Review: 0.6, intent.BugFix: 0.55, intent.Plan: 0.5, intent.Refactor: 0.5, intent.Test: 0.45, intent.Generate: 0.4,
}

// InstructionShare is the most of a window that instructions may take.
const InstructionShare = 0.15

// Check rejects options that cannot work, before any search is done.
func (o Options) Check() error {
	if o.Budget <= 0 && o.Window <= 0 {
		return errors.New("the budget must be more than 0 tokens")
	}
	if _, err := ParseFormat(string(o.Format)); err != nil {
		return err
	}
	if _, err := parseTemplate(o.Template); err != nil {
		return err
	}
	_, err := o.Counter()
	return err
}

// Counter returns the counter that the options name.
func (o Options) Counter() (tokens.Counter, error) {
	return tokens.Named(cmp.Or(o.Tokenizer, tokens.Default))
}

// Build packs the most valuable lines that fit. Pins go in first.
func Build(input Input, options Options) (*Pack, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	counter, _ := options.Counter()
	b := &builder{counter: counter, style: styleOf(options.Format), input: input, needsOnly: options.NeedsOnly}
	b.template, _ = parseTemplate(options.Template)
	if !options.Bare && b.template == nil {
		b.system, b.user = b.style.section("system", instructions(input)), b.style.section("user", input.Task)
	}
	budget, err := b.settleBudget(options)
	if err != nil {
		return nil, err
	}
	for i := range input.Sources {
		b.files = append(b.files, &excerpt{Source: &input.Sources[i]})
	}
	b.limit = int(float64(budget) * (1 - counter.Margin))
	readerDiffs := b.takeReaderChanges()
	diffs := b.takeChanges()
	b.fill()
	followUp := b.leaveOutKnown(readerDiffs.Tokens)
	p := b.account()
	p.FollowUp, p.Delivery = followUp, b.delivered()
	p.Budget, p.Estimate = budget, counter.Margin > 0
	p.addDiffs(diffs)
	p.addDiffs(readerDiffs)
	p.NoteEncodings()
	if b.err == nil && p.Tokens > p.Budget {
		return nil, fmt.Errorf("the pack is %d tokens at the least, over the budget of %d", p.Tokens, p.Budget)
	}
	return p, b.err
}

// settleBudget returns the budget, and drops the instructions if they would crowd out the code.
func (b *builder) settleBudget(options Options) (int, error) {
	budget, task, room := options.Budget, b.counter.Count(b.user), 1-b.counter.Margin
	if options.Window > 0 {
		if float64(b.counter.Count(b.system)) > InstructionShare*float64(options.Window) {
			b.system = b.style.section("system", shortInstructions(b.input))
		}
		derived := int(contextShares[b.input.Intent]*float64(options.Window)) + task + b.counter.Count(b.system)
		derived = min(derived, options.Window)
		if budget <= 0 || derived < budget {
			budget = derived
		}
	}
	if b.system != "" && 4*b.counter.Count(b.system) > budget-task {
		b.system = b.style.section("system", shortInstructions(b.input))
	}
	frame := b.counter.Count(b.assemble(nil))
	switch {
	case float64(task) > float64(budget)*room:
		return 0, fmt.Errorf("the task alone is %d tokens, over the budget of %d: raise the budget, or use --bare", task, budget)
	case float64(frame) > float64(budget)*room:
		return 0, fmt.Errorf("a pack with no code in it is already %d tokens, over the budget of %d", frame, budget)
	}
	return budget, nil
}
