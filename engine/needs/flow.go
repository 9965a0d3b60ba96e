package needs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"ctxpan/engine/pack"
	"ctxpan/engine/rank"
	"ctxpan/engine/xref"
	"ctxpan/engine/xref/links"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lang"
	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	maxExpansions = 150 // definitions whose calls are followed
	maxSteps      = 8
	goalFiles     = 3
	maxPaths      = 2
	sideSteps     = 40 // definitions beside the path that are on offer
	// A call that may mean more definitions than this is not followed.
	maxCallees = 6
	// The share of a definition's weight that passes to those that it calls.
	damping = 0.9
)

// PathID is the ID of the need for a flow's path.
const PathID = "path"

// node is a definition that a walk along calls has reached.
type node struct {
	xref.Site
	weight float64 // how much of the walk passes through it
	caller *node   // the one that gave it most
	isDone bool
}

func (n *node) chain() (nodes []*node) {
	for ; n != nil; n = n.caller {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}

type nodeKey struct {
	file index.ID
	line int
}

func keyOf(site xref.Site) nodeKey { return nodeKey{site.File, site.Signature.Start} }

// walk follows calls from where a flow starts, and turns towards the code that matches the task.
type walk struct {
	*Finder
	linker  *links.Linker
	nodes   []*node
	byKey   map[nodeKey]*node
	chances map[nodeKey]float64 // of each definition, by the ranking of the whole task
	goals   []index.ID          // the files that best match the end
	ends    map[nodeKey]float64 // the same, for the words of the flow's end
}

// path is the chain of calls that a flow takes, in order.
func (f *Finder) path() []pack.Need {
	w := &walk{Finder: f, linker: links.New(f.search.Xref), byKey: map[nodeKey]*node{}, chances: chancesOf(f.ranking), ends: map[nodeKey]float64{}}
	if f.job.To != "" {
		goal := f.searchFor(f.job.To)
		w.ends = chancesOf(goal)
		for _, c := range goal.Files[:min(len(goal.Files), goalFiles)] {
			w.goals = append(w.goals, c.File)
		}
	}
	w.start()
	for range maxExpansions {
		w.expand()
	}
	need := newNeed(PathID, "steps", "", 0.7, nil)
	var chains []string
	for _, end := range w.bestEnds() {
		var names []string
		for _, n := range end.chain() {
			need.Places = addPlace(need.Places, w.step(n, 0.2))
			names = append(names, n.Name)
		}
		chains = append(chains, strings.Join(names, " → "))
	}
	need.What = "steps of " + strings.Join(chains, ", and ")
	if len(need.Places) < 2 {
		need.Label, need.What, need.Of, need.Places = "path", "a path of calls", 1, nil
	}
	worths := map[*node]float64{}
	for _, n := range w.nodes {
		worths[n] = w.worth(n)
	}
	slices.SortStableFunc(w.nodes, func(a, b *node) int { return cmp.Compare(worths[b], worths[a]) })
	for _, n := range w.nodes[:min(len(w.nodes), sideSteps)] {
		need.Extras = append(need.Extras, w.step(n, worths[n]/4))
	}
	return []pack.Need{need}
}

// worth is how likely a definition is to be a step: the walk passes through it, and it matches the task or is named like its caller.
func (w *walk) worth(n *node) float64 {
	match := w.match(n.Site) + w.nearness(n.File)
	if n.caller != nil {
		match += 2 * w.nameOverlap(n.caller.Name, n.Name)
	}
	return math.Sqrt(n.weight) * (0.4 + min(match, 0.8))
}

// step is a definition's opening and, if there is room, all of it.
func (w *walk) step(n *node, value float64) pack.Place {
	const leastLines, mostLines = 40, 400
	doc := w.search.Document(n.File)
	reason := "starts the flow"
	if n.caller != nil {
		reason = fmt.Sprintf("has %s, which %s calls", n.Name, n.caller.Name)
	}
	place := w.place(n.File, opening(doc, n.Definition, leastLines), reason)
	place.Lines.Start = max(place.Lines.Start, n.Signature.Start-leastLines/4)
	least := place.Lines
	if least.Len() <= 3 {
		least = least.Widen(2, doc.All())
	}
	place.Wider = []pack.Snippet{exact(least, value/2), exact(opening(doc, n.Definition, mostLines), value/2)}
	return place
}

func chancesOf(ranking *rank.Ranking) map[nodeKey]float64 {
	chances := map[nodeKey]float64{}
	for _, region := range ranking.Regions[:min(len(ranking.Regions), 300)] {
		if region.Definition != nil {
			chances[nodeKey{region.Candidate.File, region.Definition.Signature.Start}] += float64(region.Share)
		}
	}
	return chances
}

func (w *walk) isStep(site xref.Site) bool {
	isCode := site.Role == syntax.Function || site.Role == syntax.Value && site.Owner == "" && site.Code().Len() > 3 && len(w.search.Outline(site.File).UsesIn(site.Code())) > 1
	return isCode && site.Name != "" && !site.IsTest && w.search.Eligible(site.File) && w.search.Files[site.File].Kind == kind.Source
}

func (w *walk) reach(site xref.Site, caller *node, weight float64) *node {
	n := w.byKey[keyOf(site)]
	if n == nil {
		n = &node{Site: site}
		w.byKey[keyOf(site)] = n
		w.nodes = append(w.nodes, n)
	}
	if caller != nil && (n.caller == nil || weight > n.weight) && !slices.Contains(caller.chain(), n) {
		n.caller = caller
	}
	n.weight += weight
	return n
}

// expand passes the weight of the heaviest definition that is not done to those that it calls.
func (w *walk) expand() {
	var from *node
	for _, n := range w.nodes {
		if !n.isDone && (from == nil || n.weight > from.weight) {
			from = n
		}
	}
	if from == nil {
		return
	}
	from.isDone = true
	if len(from.chain()) >= maxSteps {
		return
	}
	handlers := w.handlers(from.Site)
	for _, handler := range handlers { // a request carries on the whole flow, whatever else its sender calls
		w.reach(handler, from, from.weight/float64(len(handlers)))
	}
	callees, preferences := w.callees(from.Site)
	total := 0.2 // a definition that calls only small helpers passes little on
	for _, preference := range preferences {
		total += preference
	}
	for at, callee := range callees {
		// The square root keeps the weight from thinning out in code that calls much.
		w.reach(callee, from, damping*from.weight*math.Sqrt(preferences[at]/total))
	}
}

// callees returns the definitions that one calls, and how much the walk prefers each.
func (w *walk) callees(site xref.Site) (callees []xref.Site, preferences []float64) {
	for _, ref := range w.search.Xref.References(site.File, site.Code()) {
		var sites []xref.Site
		for _, callee := range ref.Sites[:min(len(ref.Sites), 3*maxCallees)] {
			sites = append(sites, w.bodiesOf(callee, ref.IsCall)...)
		}
		sites = slices.DeleteFunc(sites, func(callee xref.Site) bool { return !w.isStep(callee) || keyOf(callee) == keyOf(site) })
		certainty, limit := 1/float64(max(len(sites), 1)), maxCallees
		if terms.IsCompound(ref.Name) { // namesakes of a long name are seldom a coincidence: they are the handlers of one hook
			certainty, limit = math.Sqrt(certainty), 2*maxCallees
		} else if ref.Kind != xref.Certain {
			certainty /= 2
		}
		if !ref.IsCall && len(xref.SpellingOf(ref.Name)) < 3 { // a property, more often than a callback
			certainty /= 3
		}
		for _, callee := range sites {
			if len(sites) <= limit || w.chances[keyOf(callee)]+w.ends[keyOf(callee)] > 0.005 {
				callees = append(callees, callee)
				preferences = append(preferences, certainty*w.preference(site, callee))
			}
		}
	}
	return callees, preferences
}

// handlers returns the code that serves the URLs and RPCs that a definition calls, itself or through a value beside it.
func (w *walk) handlers(site xref.Site) (handlers []xref.Site) {
	ranges := []text.Range{site.Code()}
	for _, ref := range w.search.Xref.References(site.File, site.Code()) {
		if value := ref.Sites[0]; value.Role == syntax.Value && value.File == site.File {
			ranges = append(ranges, value.Code())
		}
	}
	for _, lines := range ranges {
		for _, link := range w.linker.From(site.File, lines, links.Route, links.RPC) {
			if target := link.Targets[0].Site; w.isStep(target) && keyOf(target) != keyOf(site) {
				handlers = append(handlers, target)
			}
		}
	}
	return handlers
}

// bodiesOf returns the code that a reference to a definition may run: its implementations, or a type's constructor.
func (w *walk) bodiesOf(site xref.Site, isCall bool) []xref.Site {
	switch {
	case site.Role == syntax.Type && isCall:
		var constructors []xref.Site
		for _, def := range w.search.Outline(site.File).Definitions {
			if def.Owner == site.Name && (def.Name == site.Name || lang.IsConstructor(def.Name)) {
				constructors = append(constructors, xref.Site{File: site.File, Definition: def})
			}
		}
		return constructors
	case site.Owner != "" && (site.Role == syntax.Function || site.Role == syntax.Declaration):
		return append(w.search.Xref.Implementations(site), site)
	}
	return []xref.Site{site}
}

// match is how well a definition's name and text suit the task.
func (w *walk) match(site xref.Site) float64 {
	key := keyOf(site)
	return w.search.NameMatch(site.Name) + 2*math.Sqrt(w.chances[key]) + 2*math.Sqrt(w.ends[key])
}

// preference favours a definition that matches the task and does real work, over a helper that all code calls.
func (w *walk) preference(caller, site xref.Site) float64 {
	calls := len(w.search.Outline(site.File).UsesIn(site.Code()))
	busyness := float64(1+min(calls, 5)) / 6
	substance := busyness * math.Sqrt(busyness)
	users := float64(len(w.search.Postings(lexical.Uses, site.Name))) / float64(max(len(w.search.Xref.Definers(site.Name)), 1))
	return (0.1 + w.match(site) + w.nameOverlap(caller.Name, site.Name) + w.nearness(site.File)) * substance / math.Sqrt(1+users/5)
}

// nearness is above 0 for a file that imports one of the flow's goals.
func (w *walk) nearness(id index.ID) float64 {
	if slices.ContainsFunc(w.search.Graph()[id], func(imported index.ID) bool { return slices.Contains(w.goals, imported) }) {
		return 0.4
	}
	return 0
}

// nameOverlap is above 0 if two names share a rare word, since the steps of one flow tend to be named alike.
func (w *walk) nameOverlap(a, b string) (most float64) {
	others := xref.SpellingOf(b)
	for _, part := range xref.SpellingOf(a) {
		if len(part) >= 4 && slices.ContainsFunc(others, func(other string) bool {
			return strings.HasPrefix(other, part) || len(other) >= 6 && strings.HasPrefix(part, other)
		}) {
			files := len(w.search.Postings(lexical.Names, terms.Stem(part)))
			most = max(most, 0.5*float64(lexical.IDF(files, len(w.search.Files))/lexical.IDF(1, len(w.search.Files))))
		}
	}
	return most
}

// bestEnds returns where the paths end: at the definitions that best match the flow's end, or else at the end of the heaviest chain.
func (w *walk) bestEnds() (ends []*node) {
	score := func(n *node) float64 {
		steps := float64(len(n.chain()) - 1)
		return n.weight * steps * (0.02 + math.Sqrt(w.ends[keyOf(n.Site)]))
	}
	scores := map[*node]float64{}
	for _, n := range w.nodes {
		scores[n] = score(n)
	}
	for _, n := range slices.SortedStableFunc(slices.Values(w.nodes), func(a, b *node) int { return cmp.Compare(scores[b], scores[a]) }) {
		isOnAPath := slices.ContainsFunc(ends, func(end *node) bool { return slices.Contains(end.chain(), n) })
		if len(ends) < maxPaths && n.caller != nil && !isOnAPath {
			ends = append(ends, n)
		}
	}
	return ends
}
