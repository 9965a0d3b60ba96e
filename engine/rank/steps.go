package rank

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/engine/calls"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/portable"
	"ctxpan/index/syntax"
	"ctxpan/index/text"
)

// Step is code that a flow may pass through: a function, or one region of anything else.
type Step struct {
	File        index.ID
	Definition  *syntax.Definition // nil between definitions
	Regions     []*Region
	Signals     []float32 // of the step by itself
	WalkSignals []float32 // of its place among the calls
	Calls       []Call
	Callers     []Call
	Chance      float32 // its share of the flow

	ownChance float32 // the same, before any call is followed
}

// Lines returns all that a step spans.
func (s *Step) Lines() text.Range {
	return text.Range{Start: s.Regions[0].Start, End: s.Regions[len(s.Regions)-1].End}
}

// Opening returns a step's signature, or its first region if it has none.
func (s *Step) Opening() text.Range {
	if s.Definition == nil || !s.Regions[0].Contains(s.Definition.Signature) {
		return s.Regions[0].Range
	}
	return s.Definition.Signature
}

// Call joins two steps.
type Call struct {
	calls.Call
	Caller, Callee *Step
}

// scoreSteps returns the steps of all candidates, the likeliest first.
// The words of a task find only some of a flow, so the calls of those steps are followed, and then those of the steps that they lead to.
func (s *Search) scoreSteps(files []*Candidate) (steps []*Step) {
	byFile := make([][]*Step, len(files))
	index.InParallel(len(files), func(at int) {
		byFile[at] = stepsOf(files[at])
		for _, step := range byFile[at] {
			step.Signals = s.describeStep(step)
		}
	})
	steps = slices.Concat(byFile...)
	s.setChances(steps, StepStage, func(step *Step) []float32 { return step.Signals })
	for _, step := range steps {
		step.ownChance = step.Chance
	}
	for range walkRounds {
		s.followCalls(steps)
		s.link(steps)
		describeWalk(steps)
		s.setChances(steps, WalkStage, func(step *Step) []float32 { return step.WalkSignals })
	}
	return steps
}

// setChances scores steps by a stage, and sorts them.
func (s *Search) setChances(steps []*Step, stage Stage, signals func(*Step) []float32) {
	scores := make([]float32, len(steps))
	for at, step := range steps {
		scores[at] = dot(s.Weights[stage][s.Form], signals(step))
	}
	for at, share := range softmax(scores) {
		steps[at].Chance = share
	}
	slices.SortStableFunc(steps, func(a, b *Step) int { return cmp.Compare(b.Chance, a.Chance) })
}

// stepsOf joins the pieces of each long function.
func stepsOf(c *Candidate) (steps []*Step) {
	byDefinition := map[*syntax.Definition]*Step{}
	for _, region := range c.Regions {
		def := region.Definition
		step := byDefinition[def]
		if step == nil {
			step = &Step{File: c.File, Definition: def}
			steps = append(steps, step)
		}
		if def != nil && (def.Role == syntax.Function || def.Role == syntax.Value) {
			byDefinition[def] = step
		}
		step.Regions = append(step.Regions, region)
	}
	return steps
}

// The signals that a step takes from the best of its regions.
var signalsOfRegions = []struct{ from, to Signal }{
	{regionMatch, stepMatch}, {regionRarestTerm, stepRarestTerm}, {regionCoversHeadline, stepCoversHeadline}, {regionNameMatch, stepNameMatch},
	{regionNamed, stepNamed}, {regionOwnerNamed, stepOwnerNamed}, {regionIsConstructor, stepIsConstructor},
}

func (s *Search) describeStep(step *Step) []float32 {
	v := make([]float32, len(StepStage.Rows()))
	r, file := s.readings[step.File], step.Regions[0].Candidate
	var share, bytes, uses float32
	for _, region := range step.Regions {
		share += region.Share
		bytes += float32(len(r.Slice(region.Range)))
		uses += r.useCounts()[region.position]
		for _, signal := range signalsOfRegions {
			v[signal.to] = max(v[signal.to], region.Signals[signal.from])
		}
	}
	v[stepShare] = logOf(share, 1e-7)
	v[stepSize], v[stepLength], v[stepUses] = log1p(bytes/200), log1p(bytes/2000), log1p(uses)
	v[stepFileChanges], v[stepFileSize] = file.Signals[changedOften], file.Signals[size]
	v[stepIsSource] = flag(s.Files[step.File].Kind == kind.Source)
	if def := step.Definition; def != nil && def.IsSymbol() && !def.IsTest {
		v[stepIsFunction] = flag(def.Role == syntax.Function)
		v[stepIsUnused] = flag(!s.isUsed(r, def.Name))
		v[stepNameHasTerm] = flag(v[stepNameMatch] > 0)
		v[stepNameParts] = log1p(len(xref.SpellingOf(def.Name)))
		v[stepNameHolds], v[stepNameHoldsRare] = s.termsWithin(def.Name)
	}
	return v
}

// isUsed reports whether any file uses a name that r defines. Many are used in r itself, which spares asking the index.
func (s *Search) isUsed(r *reading, name string) bool {
	if r.used == nil {
		r.used = map[string]bool{}
	}
	if _, isKnown := r.used[name]; !isKnown {
		r.used[name] = r.LinesUsing(name) != nil || len(s.Postings(lexical.Uses, name)) > 0
	}
	return r.used[name]
}

// useCounts returns how many names each region uses.
func (r *reading) useCounts() []float32 {
	if r.uses == nil {
		r.uses = make([]float32, len(r.Regions))
		for _, use := range r.Uses {
			for _, at := range r.regionsOf(use.Lines) {
				r.uses[at]++
			}
		}
	}
	return r.uses
}

// termsWithin measures how many of the task's words a name has, and how rare they are.
// They may be run together, as "run" and "loop" are in runtestloop.
func (s *Search) termsWithin(name string) (many, rare float32) {
	name = strings.ToLower(name)
	var total float32
	for at, term := range s.Task.Terms {
		if !term.IsContent() {
			continue
		}
		total += s.idfs[at]
		if len(term.Text) > 2 && strings.Contains(name, term.Text) {
			many++
			rare += s.idfs[at]
		}
	}
	return log1p(many), ratio(rare, total)
}

// logOf is the logarithm of a chance, which tells little below floor.
func logOf(chance float32, floor float64) float32 {
	return float32(portable.Log(float64(chance) + floor))
}
