package needs

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"ctxpan/engine/rank"
	"ctxpan/engine/xref"
	"ctxpan/engine/xref/links"
	"ctxpan/index/lexical"
)

const (
	maxStarts  = 4
	maxCallers = 5
	// A flow is followed back from a start through this many callers, of a name that at most maxUsers files use.
	maxEntries, maxUsers = 2, 25
)

// start sets out from the function that the task names first, or from those that best match its words for the start.
// The best matches for the whole task are on the way, or beside it, so they count for less.
func (w *walk) start() {
	w.startAtNames()
	if w.job.To != "" && w.job.From != "" {
		origin := w.searchFor(w.job.From)
		for _, site := range w.namedAfter(w.job.From, []*rank.Ranking{w.ranking, origin}) {
			w.reach(site, nil, 1)
		}
		w.startAtRequests(origin)
		if w.nodes == nil {
			w.startAtBest(origin, 0.5)
		} else {
			w.startAtBest(origin, 0.15)
		}
	}
	if w.nodes == nil {
		w.startAtBest(w.ranking, 0.5)
	} else {
		w.startAtBest(w.ranking, 0.2)
	}
}

// startAtRequests starts at the functions of a ranking's first file that call a route, since a flow from a client goes on in its server.
func (w *walk) startAtRequests(ranking *rank.Ranking) {
	if len(ranking.Files) == 0 {
		return
	}
	id := ranking.Files[0].File
	if w.linker.From(id, w.search.Document(id).All(), links.Route, links.RPC) == nil {
		return
	}
	var senders []xref.Site
	for _, def := range w.search.Outline(id).Definitions {
		if site := (xref.Site{File: id, Definition: def}); w.isStep(site) && w.handlers(site) != nil {
			senders = append(senders, site)
		}
	}
	for _, site := range senders {
		w.reach(site, nil, 1/float64(len(senders)))
	}
}

// startAtBest starts at the best functions of a ranking. The weight is that of the first; the others get less as their files are less likely.
func (w *walk) startAtBest(ranking *rank.Ranking, weight float64) {
	starts := 0
	for _, region := range ranking.Regions[:min(len(ranking.Regions), 50)] {
		if region.Definition == nil || starts == maxStarts {
			continue
		}
		if site := (xref.Site{File: region.Candidate.File, Definition: *region.Definition}); w.isStep(site) {
			starts++
			likeness := math.Sqrt(float64(region.Candidate.Chance / ranking.Files[0].Chance))
			share := weight * min(likeness, 1) / math.Sqrt(float64(starts))
			w.reach(site, w.entry(site, maxEntries, share), share)
		}
	}
}

// startAtNames takes the first name in code for the start, and the others for ends.
func (w *walk) startAtNames() {
	for at, target := range w.job.Mentioned {
		sites := slices.DeleteFunc(w.meaningsOf(target.Name), func(site xref.Site) bool { return !w.isStep(site) })
		sites = sites[:min(len(sites), maxStarts)]
		for _, site := range sites {
			if at == 0 && !strings.Contains(w.job.To, target.Name) {
				w.reach(site, nil, 1/float64(len(sites)))
			} else {
				w.ends[keyOf(site)]++
			}
		}
	}
}

// meaningsOf returns the definitions of a name or, for a URL's path, its handlers.
func (w *walk) meaningsOf(written string) (sites []xref.Site) {
	if !strings.Contains(written, "/") {
		return w.definitionsOf(written)
	}
	for _, target := range w.linker.Search(xref.ParseQuery("/"+strings.TrimPrefix(written, "/")), nil, nil, false).Definitions {
		sites = append(sites, target.Site)
	}
	return sites
}

// namedAfter returns the few functions of the ranked files whose names hold every word of a phrase, even run together, as runtestloop does "run loop".
func (w *walk) namedAfter(phrase string, rankings []*rank.Ranking) (sites []xref.Site) {
	words := xref.SpellingOf(phrase)
	for _, ranking := range rankings {
		for _, c := range ranking.Files {
			for _, def := range w.search.Outline(c.File).Definitions {
				site, name := xref.Site{File: c.File, Definition: def}, strings.ToLower(def.Owner+" "+def.Name)
				lacksAWord := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, strings.TrimSuffix(word, "s")) })
				if !lacksAWord && w.isStep(site) && !slices.Contains(sites, site) {
					sites = append(sites, site)
				}
			}
		}
	}
	if len(sites) > maxStarts {
		return nil
	}
	return sites
}

// entry returns the caller through which the flow most likely came to a definition: its only one, or the one that best matches the task.
// Others that match well join the walk too.
func (w *walk) entry(site xref.Site, depth int, weight float64) *node {
	if depth == 0 || len(w.search.Postings(lexical.Uses, site.Name)) > maxUsers {
		return nil
	}
	var callers []xref.Site
	for _, use := range w.search.Xref.Uses(site.Name, []xref.Site{site}) {
		caller := xref.Site{File: use.File, Definition: use.In}
		if use.Kind != xref.Mention && !use.IsNamesake && w.isStep(caller) && keyOf(caller) != keyOf(site) && !slices.Contains(callers, caller) {
			callers = append(callers, caller)
		}
	}
	if callers == nil {
		return nil
	}
	const clearMatch = 0.25
	slices.SortStableFunc(callers, func(a, b xref.Site) int { return cmp.Compare(w.match(b), w.match(a)) })
	var best *node
	for at, caller := range callers[:min(len(callers), maxCallers)] {
		if w.match(caller) >= clearMatch || at == 0 && len(callers) <= 2 {
			best = cmp.Or(best, w.reach(caller, w.entry(caller, depth-1, weight), weight/2/math.Sqrt(float64(at+1))))
		}
	}
	return best
}
