// Package selection holds what the user has chosen for a task, keeps it on disk, and keeps its pins on their code.
package selection

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ctxpan/engine/glob"
	"ctxpan/engine/pack"
	"ctxpan/engine/retrieve"
	"ctxpan/index/text"
)

// Selection is a task and every choice made about it; see retrieve.Request and pack.Options.
// Its JSON form is what is saved. A zero field leaves the choice to the settings.
type Selection struct {
	Task         string                 `json:"task"`
	Diff         string                 `json:"diff,omitempty"`
	Pins         []Pin                  `json:"pins,omitempty"`
	Omitted      []Pin                  `json:"omitted,omitempty"` // lines that stay out of the pack
	Uses         []string               `json:"uses,omitempty"`
	Like         []string               `json:"like,omitempty"`
	Waived       []string               `json:"waived,omitempty"`
	Excludes     []string               `json:"excludes,omitempty"`
	Within       []string               `json:"within,omitempty"`
	Patterns     []string               `json:"patterns,omitempty"`
	AddedTerms   []string               `json:"added_terms,omitempty"`
	DroppedTerms []string               `json:"dropped_terms,omitempty"`
	Chased       []string               `json:"chased,omitempty"`
	Details      map[string]pack.Detail `json:"details,omitempty"`
	Intent       string                 `json:"intent,omitempty"`
	Role         string                 `json:"role,omitempty"`
	Cycles       int                    `json:"cycles,omitempty"`
	MinCycles    int                    `json:"min_cycles,omitempty"`
	MinRelevance *float64               `json:"min_relevance,omitempty"`

	Budget    int         `json:"budget,omitempty"`
	Window    int         `json:"window,omitempty"`
	Format    pack.Format `json:"format,omitempty"`
	Tokenizer string      `json:"tokenizer,omitempty"`
	Bare      bool        `json:"bare,omitempty"`

	Tree LineHashes `json:"tree,omitempty"` // the project's paths when the pins were last followed
}

// Pin is a pin, with what is needed to find its code again.
type Pin struct {
	Path       string     `json:"path"`
	Lines      text.Range `json:"lines,omitzero"`       // zero for all of them
	Definition string     `json:"definition,omitempty"` // the one that has exactly those lines
	Seen       LineHashes `json:"seen,omitempty"`       // the version of the file that Lines refers to
	Missing    bool       `json:"-"`                    // it is kept, since its code may come back with another branch
}

// Pinned makes a pin that Follow has yet to see.
func Pinned(pin retrieve.Pin) Pin { return Pin{Path: pin.Path, Lines: pin.Lines} }

// Place is the pin as the engine takes it.
func (p Pin) Place() retrieve.Pin { return retrieve.Pin{Path: p.Path, Lines: p.Lines} }

func (p Pin) String() string { return p.Place().String() }

// Covers reports whether the pin is on a file, or on a folder above it.
func (p Pin) Covers(path string) bool {
	return p.Path == path || p.Path == "." || strings.HasPrefix(path, p.Path+"/")
}

// Request asks the engine for the selection, without its missing pins.
func (s Selection) Request() retrieve.Request {
	request := retrieve.Request{
		Task: s.Task, Diff: s.Diff, Excludes: s.Excludes, Within: s.Within, Patterns: s.Patterns, Intent: s.Intent, Role: s.Role,
		Cycles: s.Cycles, MinCycles: s.MinCycles, MinRelevance: s.MinRelevance,
		AddedTerms: s.AddedTerms, DroppedTerms: s.DroppedTerms, Chased: s.Chased, Details: s.Details,
		Uses: s.Uses, Like: s.Like, Waived: s.Waived,
	}
	for _, pin := range s.Pins {
		if !pin.Missing {
			request.Pins = append(request.Pins, pin.Place())
		}
	}
	for _, lines := range s.Omitted {
		if !lines.Missing {
			request.Omit = append(request.Omit, lines.Place())
		}
	}
	return request
}

// Options applies the selection to the options that the settings give.
func (s Selection) Options(options pack.Options) pack.Options {
	if s.Budget != 0 || s.Window != 0 {
		options.Budget, options.Window = s.Budget, s.Window
	}
	options.Format, options.Tokenizer = cmp.Or(s.Format, options.Format), cmp.Or(s.Tokenizer, options.Tokenizer)
	options.Bare = options.Bare || s.Bare
	return options
}

// SetOptions makes options part of the selection.
func (s *Selection) SetOptions(options pack.Options) {
	s.Budget, s.Window, s.Format, s.Tokenizer, s.Bare = options.Budget, options.Window, options.Format, options.Tokenizer, options.Bare
}

// Clone returns a copy that can be changed freely.
func (s Selection) Clone() Selection {
	for _, list := range []*[]string{&s.Excludes, &s.Within, &s.Patterns, &s.AddedTerms, &s.DroppedTerms, &s.Chased, &s.Uses, &s.Like, &s.Waived} {
		*list = slices.Clone(*list)
	}
	s.Pins, s.Omitted, s.Details = slices.Clone(s.Pins), slices.Clone(s.Omitted), maps.Clone(s.Details)
	return s
}

// IsEmpty reports whether the selection holds nothing worth keeping.
func (s Selection) IsEmpty() bool {
	return !s.AsksAnything() && len(s.Pins) == 0 && len(s.Excludes) == 0
}

// AsksAnything reports whether there is something to search for, or to pack.
func (s Selection) AsksAnything() bool {
	return strings.TrimSpace(s.Task) != "" || s.Diff != "" || len(s.Uses)+len(s.Like) > 0 || slices.ContainsFunc(s.Pins, func(pin Pin) bool { return !pin.Missing })
}

// Headline is the first line of a task.
func Headline(task string) string {
	headline, _, _ := strings.Cut(strings.TrimSpace(task), "\n")
	return headline
}

// Summary counts the pins, drops and excludes.
func (s Selection) Summary() string {
	var parts []string
	if len(s.Pins) > 0 {
		parts = append(parts, text.Plural(len(s.Pins), "pin"))
	}
	if len(s.Omitted) > 0 {
		parts = append(parts, text.Plural(len(s.Omitted), "drop"))
	}
	if len(s.Excludes) > 0 {
		parts = append(parts, text.Plural(len(s.Excludes), "exclude"))
	}
	return strings.Join(parts, ", ")
}

// Pin adds a pin. It replaces a pin on the whole of its file, and those on lines that it covers.
func (s *Selection) Pin(pin Pin) {
	s.Pins = append(slices.DeleteFunc(s.Pins, func(old Pin) bool {
		return old.Path == pin.Path && (old.Lines.Start == 0 || pin.Lines.Start == 0 || pin.Lines.Has(old.Lines.Start) && pin.Lines.Has(old.Lines.End))
	}), pin)
	s.Restore(pin)
	s.Excludes = Without(s.Excludes, glob.Exactly(pin.Path))
}

// Exclude rules out what a pattern matches, pinned or not.
func (s *Selection) Exclude(pattern string) {
	matches := func(path string) bool { return glob.Matches([]string{pattern}, path) }
	s.Pins = slices.DeleteFunc(s.Pins, func(pin Pin) bool { return matches(pin.Path) })
	maps.DeleteFunc(s.Details, func(path string, _ pack.Detail) bool { return matches(path) })
	s.Excludes = With(s.Excludes, pattern)
}

// SetDetail says how much of a file to pack.
func (s *Selection) SetDetail(path string, detail pack.Detail) {
	if s.Details == nil {
		s.Details = map[string]pack.Detail{}
	}
	s.Details[path] = detail
	if detail == pack.Auto {
		delete(s.Details, path)
	}
}

// With returns list with item once, at its end.
func With(list []string, item string) []string { return append(Without(list, item), item) }

// Without returns list without item.
func Without(list []string, item string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(other string) bool { return other == item })
}
