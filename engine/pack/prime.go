package pack

import (
	"errors"
	"fmt"
	"math"

	"ctxpan/engine/intent"
	"ctxpan/index"
	"ctxpan/index/text"
)

// Project is what every prime says of the project as a whole.
type Project struct {
	Name, Language string
	Files          []index.File // those that it lists, in path order
	Gaps           []string     // sentences on what the prime cannot show
	SummaryShare   float64      // of the budget, for that list
	Allowed        []string     // text that looks like a secret but is not
}

// PrimeOptions say how to write a prime. With neither Budget nor Window there is no limit on tokens.
type PrimeOptions struct {
	Options
	HunksOnly bool // no diff grows to the whole file
	// Seen has the lines that the reader was sent, by path. The diff of a file that they have all of does not grow either.
	Seen     map[string][]text.Range
	MaxChars int // if above zero, a limit on the text's length in bytes, and so in any kind of character
}

// Check rejects options that cannot work.
func (o PrimeOptions) Check() error {
	if o.MaxChars < 0 {
		return errors.New("the limit on characters must not be negative")
	}
	if o.Template != "" {
		return errors.New("a prime cannot use a template, which might leave out what has changed")
	}
	o.Budget = max(o.Budget, 1)
	return o.Options.Check()
}

// Unlimited reports whether everything goes in.
func (o PrimeOptions) Unlimited() bool { return o.budget() == 0 && o.MaxChars == 0 }

func (o PrimeOptions) budget() int {
	derived := int(contextShares[intent.Explain] * float64(o.Window))
	if o.Window > 0 && (o.Budget <= 0 || derived < o.Budget) {
		return max(derived, 1)
	}
	return max(o.Budget, 0)
}

const (
	noLimit = math.MaxInt32 / maxBytesPerToken
	// Text is seldom denser than this, so a limit on characters gives a first limit on tokens.
	minCharsPerToken = 2
)

// fit runs fill with ever smaller limits, until its text is short enough in characters too.
// The short system prompt replaces the full one where that would take over a quarter of the limit.
func (o PrimeOptions) fit(full, short string, allowed []string, fill func(*builder) *Pack) (*Pack, error) {
	counter, err := o.Counter()
	if err != nil {
		return nil, err
	}
	limit := noLimit
	if o.budget() > 0 {
		limit = int(float64(o.budget()) * (1 - counter.Margin))
	}
	if o.MaxChars > 0 {
		limit = min(limit, o.MaxChars/minCharsPerToken)
	}
	for {
		b := &builder{counter: counter, style: styleOf(o.Format), limit: limit, input: Input{Allowed: allowed}}
		if !o.Bare {
			b.system = b.style.section("system", full)
			if 4*counter.Count(b.system) > limit {
				b.system = b.style.section("system", short)
			}
		}
		p := fill(b)
		p.Budget, p.Estimate = o.budget(), counter.Margin > 0
		isLong := o.MaxChars > 0 && len(p.Text) > o.MaxChars
		switch {
		case p.Tokens > limit && isLong:
			return nil, fmt.Errorf("a prime with no code in it is already %d characters, over the limit of %d", len(p.Text), o.MaxChars)
		case p.Tokens > limit:
			return nil, fmt.Errorf("a prime with no code in it is already %d tokens, over the limit of %d", p.Tokens, limit)
		case !isLong:
			p.NoteEncodings()
			return p, nil
		}
		limit = min(p.Tokens*o.MaxChars/len(p.Text), p.Tokens-1) * 99 / 100
	}
}

func (p Project) heading() string {
	return fmt.Sprintf("%s, language: %s", text.VisibleLine(p.Name), p.Language)
}

// opening returns the first lines of a list: the heading with what follows it, and the gaps.
func (p Project) opening(rest string) []string {
	lines := []string{p.heading() + ", " + rest}
	for _, gap := range p.Gaps {
		lines = append(lines, "note: "+text.VisibleLine(gap))
	}
	return lines
}
