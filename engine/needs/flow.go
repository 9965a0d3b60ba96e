package needs

import (
	"slices"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/index/text"
)

const (
	maxChains     = 3
	maxChainSteps = 8
	// A chain starts from a step with the first of these chances, and goes on to those with the second.
	minChainChance, minStepChance = 0.03, 0.015
	// A chain takes no call that is less sure than this.
	minCertainty = 0.55
	offeredSteps = 200
	// A step of more lines than this may be cut to its opening and its calls of other steps.
	shortStepLines = 25
	openingLines   = 8
	// How a step's chance is shared between its opening, its calls of other steps, and all of it.
	openingWorth, callsWorth, wholeWorth = 0.35, 0.25, 0.4
)

// PathID is the ID of the need for a flow's path.
const PathID = "path"

// path is the likeliest chains of calls, in order. The other steps that the flow may take are on offer.
func (f *Finder) path() []pack.Need {
	steps := f.ranking.Steps[:min(len(f.ranking.Steps), offeredSteps)]
	need := newNeed(PathID, "steps", "", 0.7, nil)
	var onPath []*rank.Step
	var titles []string
	for _, chain := range chainsOf(steps) {
		title := f.nameOf(chain[0])
		need.Places = append(need.Places, f.placeOf(chain[0], "starts the flow"))
		for at, step := range chain[1:] {
			caller := chain[at]
			arrow, verb := " →? ", " may call"
			if isResolved(caller, step) {
				arrow, verb = " → ", " calls"
			}
			title += arrow + f.nameOf(step)
			need.Places = append(need.Places, f.placeOf(step, "has "+f.nameOf(step)+", which "+f.nameOf(caller)+verb))
		}
		onPath = append(onPath, chain...)
		titles = append(titles, title)
	}
	need.What = "likely steps: " + strings.Join(titles, ", and ")
	if onPath == nil {
		return f.noPath()
	}
	for _, step := range steps {
		isTied := step.Regions[0].Candidate.Relevance > 0 || step.Calls != nil || step.Callers != nil
		if isTied && !slices.Contains(onPath, step) {
			need.Extras = append(need.Extras, f.placeOf(step, ""))
		}
	}
	return []pack.Need{need}
}

func isResolved(caller, callee *rank.Step) bool {
	return slices.ContainsFunc(caller.Calls, func(call rank.Call) bool { return call.Callee == callee && call.IsResolved })
}

// noPath falls back on the likeliest definitions. If the task asked for a path outright, they do not meet its need.
func (f *Finder) noPath() []pack.Need {
	needs := f.definitions("to read")
	if f.job.IsPlain {
		missing := newNeed(PathID, "path", "a path of calls", 0, nil)
		missing.Of = 1
		needs = append(needs, missing)
	}
	return needs
}

// chainsOf grows a chain both ways from the likeliest step, and then from the likeliest that is left.
func chainsOf(steps []*rank.Step) (chains [][]*rank.Step) {
	taken := map[*rank.Step]bool{}
	for _, step := range steps {
		if len(chains) == maxChains || step.Chance < minChainChance {
			break
		}
		if taken[step] {
			continue
		}
		if chain := chainThrough(step, taken); len(chain) > 1 {
			chains = append(chains, chain)
		}
	}
	return chains
}

func chainThrough(step *rank.Step, taken map[*rank.Step]bool) []*rank.Step {
	chain := []*rank.Step{step}
	taken[step] = true
	for len(chain) < maxChainSteps {
		first, last := chain[0], chain[len(chain)-1]
		caller, callerChance := likeliest(first, first.Callers, taken)
		callee, calleeChance := likeliest(last, last.Calls, taken)
		switch {
		case max(callerChance, calleeChance) < minStepChance:
			return chain
		case callerChance > calleeChance:
			chain, taken[caller] = slices.Insert(chain, 0, caller), true
		default:
			chain, taken[callee] = append(chain, callee), true
		}
	}
	return chain
}

// likeliest returns the best step that some calls join to one, of those that are not taken.
func likeliest(from *rank.Step, calls []rank.Call, taken map[*rank.Step]bool) (best *rank.Step, chance float32) {
	for _, call := range calls {
		if other := call.Other(from); !taken[other] && call.Certainty >= minCertainty && other.Chance > chance {
			best, chance = other, other.Chance
		}
	}
	return best, chance
}

func (f *Finder) nameOf(step *rank.Step) string {
	switch def := step.Definition; {
	case def == nil:
		return f.search.Files[step.File].Path
	case def.Owner != "":
		return def.Owner + "." + def.Name
	default:
		return def.Name
	}
}

// placeOf returns a short step whole, or else its opening. Its calls of other steps come next, and then the rest.
func (f *Finder) placeOf(step *rank.Step, reason string) pack.Place {
	doc, chance := f.search.Document(step.File), float64(step.Chance)
	lines := step.Lines()
	if lines.End-step.Opening().Start >= shortStepLines {
		lines = step.Opening().Widen(openingLines, lines)
	}
	place := f.place(step.File, lines, reason)
	if lines.Len() <= 3 {
		lines = lines.Widen(2, doc.All())
	}
	place.Wider = []pack.Snippet{exact(lines, openingWorth*chance)}
	called := float64(minStepChance)
	for _, call := range step.Calls {
		called += float64(call.Callee.Chance * call.Certainty)
	}
	for _, call := range step.Calls {
		worth := callsWorth * chance * float64(call.Callee.Chance*call.Certainty) / called
		place.Wider = append(place.Wider, exact(lineAt(call.From.Number).Widen(2, step.Lines()), worth))
	}
	for _, part := range partsOf(step) {
		place.Wider = append(place.Wider, exact(part, wholeWorth*chance*float64(part.Len())/float64(step.Lines().Len())))
	}
	return place
}

// partsOf returns a step as one range or, if it is very long, as its regions.
func partsOf(step *rank.Step) (parts []text.Range) {
	if step.Lines().Len() <= pack.MaxFunctionLines {
		return []text.Range{step.Lines()}
	}
	for _, region := range step.Regions {
		parts = append(parts, region.Range)
	}
	return parts
}
