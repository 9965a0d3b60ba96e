package rank

import (
	"slices"

	"ctxpan/engine/calls"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
)

const (
	walkRounds = 2
	// In each round, the calls of this many steps are followed, and the callers of this many.
	stepsAhead, stepsBehind = 80, 40
	walkLength              = 3
	// A flow has several steps, so none passes on more than this of its chance.
	maxStepChance = 0.2
	// The next cycle reads this many of the files that the calls lead to.
	reachedFiles = 12
)

// callGraph is the calls that have been followed so far. It grows through the cycles.
type callGraph struct {
	finder        *calls.Finder
	ahead, behind map[calls.Line]bool // the steps whose calls, and whose callers, are known
	calls         []calls.Call
}

// followCalls adds to the graph around the first of some steps.
func (s *Search) followCalls(steps []*Step) {
	if s.graph == nil {
		isSource := func(id index.ID) bool { return s.eligible[id] && s.Files[id].Kind == kind.Source }
		s.graph = &callGraph{finder: calls.New(s.Xref, isSource), ahead: map[calls.Line]bool{}, behind: map[calls.Line]bool{}}
	}
	g := s.graph
	for place, step := range steps[:min(len(steps), stepsAhead)] {
		start := calls.Line{File: step.File, Number: step.Regions[0].Start}
		if !g.ahead[start] {
			g.ahead[start] = true
			g.calls = append(g.calls, g.finder.From(step.File, step.Lines())...)
		}
		if place < stepsBehind && !g.behind[start] && step.Definition != nil {
			g.behind[start] = true
			g.calls = append(g.calls, g.finder.To(xref.Site{File: step.File, Definition: *step.Definition})...)
		}
	}
}

// locator returns a function that finds the step at a line, or nil if its file was not read.
func (s *Search) locator(steps []*Step) func(calls.Line) *Step {
	byFile := map[index.ID][]*Step{} // a step for each region
	for _, step := range steps {
		for _, region := range step.Regions {
			if byFile[step.File] == nil {
				byFile[step.File] = make([]*Step, len(region.Candidate.Regions))
			}
			byFile[step.File][region.position] = step
		}
	}
	return func(line calls.Line) *Step {
		inFile := byFile[line.File]
		if inFile == nil {
			return nil
		}
		return inFile[min(s.readings[line.File].regionAt(line.Number), len(inFile)-1)]
	}
}

// link gives the steps their calls and callers: the first call between each two.
func (s *Search) link(steps []*Step) {
	for _, step := range steps {
		step.Calls, step.Callers = nil, nil
	}
	stepAt := s.locator(steps)
	for _, found := range s.graph.calls {
		caller, callee := stepAt(found.From), stepAt(found.To)
		if caller == nil || callee == nil || caller == callee {
			continue
		}
		if !slices.ContainsFunc(caller.Calls, func(known Call) bool { return known.Callee == callee }) {
			call := Call{found, caller, callee}
			caller.Calls = append(caller.Calls, call)
			callee.Callers = append(callee.Callers, call)
		}
	}
}

// reachedFrom returns the unread files that likely steps call, or are called from.
func (s *Search) reachedFrom(steps []*Step) []index.ID {
	if steps == nil {
		return nil
	}
	stepAt, reach := s.locator(steps), s.newColumn()
	for _, call := range s.graph.calls {
		from, to := stepAt(call.From), stepAt(call.To)
		switch {
		case from != nil && to == nil:
			reach[call.To.File] = max(reach[call.To.File], from.Chance*call.Certainty)
		case from == nil && to != nil:
			reach[call.From.File] = max(reach[call.From.File], to.Chance*call.Certainty)
		}
	}
	return reach.top(reachedFiles, func(id index.ID) bool { return reach[id] > 0 })
}

// Other returns the end of a call that is not step.
func (c Call) Other(step *Step) *Step {
	if c.Caller == step {
		return c.Callee
	}
	return c.Caller
}

// describeWalk sets the signals that say how near each step is to the likely ones.
func describeWalk(steps []*Step) {
	ahead := walk(steps, func(step *Step) []Call { return step.Calls })
	behind := walk(steps, func(step *Step) []Call { return step.Callers })
	for _, step := range steps {
		var beside, across float32
		for _, call := range slices.Concat(step.Calls, step.Callers) {
			other := call.Other(step)
			passed := float32(call.Certainty * min(other.ownChance, maxStepChance))
			beside += passed
			across += float32(passed * flag(other.File != step.File))
		}
		v := make([]float32, len(WalkStage.Rows()))
		v[walkOwn], v[walkOwnIfLikely] = logOf(step.ownChance, 1e-7), logOf(step.ownChance, 0.01)
		v[walkAhead], v[walkBehind] = log1p(ahead[step]/0.002), log1p(behind[step]/0.002)
		v[walkEitherWay] = log1p((ahead[step] + behind[step]) / 0.002)
		v[walkBeside], v[walkAcross] = sqrt(beside), log1p(across/0.01)
		step.WalkSignals = v
	}
}

// walk sends each step's own chance along its calls, or back to its callers, and returns how much arrives where.
// At each fork, more goes to the steps that are likelier by themselves.
func walk(steps []*Step, ways func(*Step) []Call) map[*Step]float32 {
	const pullOfStopping, pullOfRequest = 0.02, 0.3
	moving, arrived := map[*Step]float32{}, map[*Step]float32{}
	steps = slices.DeleteFunc(slices.Clone(steps), func(step *Step) bool { return ways(step) == nil })
	for _, step := range steps {
		moving[step] = min(step.ownChance, maxStepChance)
	}
	for range walkLength {
		next := map[*Step]float32{}
		for _, step := range steps {
			pull := func(call Call) float32 {
				if call.IsRequest { // it carries on the whole flow, whatever its handler is called
					return pullOfRequest
				}
				return float32(call.Certainty * sqrt(call.Other(step).ownChance))
			}
			total := float32(pullOfStopping)
			for _, call := range ways(step) {
				total += pull(call)
			}
			for _, call := range ways(step) {
				share := moving[step] * pull(call) / total
				next[call.Other(step)] += share
				arrived[call.Other(step)] += share
			}
		}
		moving = next
	}
	return arrived
}
