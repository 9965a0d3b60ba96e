package needs

import (
	"cmp"
	"slices"
	"strings"

	"ctxpan/engine/rank"
	"ctxpan/engine/xref"
	"ctxpan/index/lexical"
)

const (
	maxStarts = 4
	// A flow is followed back from a start through this many callers, of a name that at most maxUsers files use.
	maxEntries, maxUsers = 2, 25
)

// start sets out from the function that the task names first, and from those that best match the task and its words for the start.
func (w *walk) start() {
	w.startAtNames()
	rankings := []*rank.Ranking{w.ranking}
	if w.job.To != "" && w.job.From != "" {
		rankings = append(rankings, w.searchFor(w.job.From))
		for _, site := range w.namedAfter(w.job.From, rankings) {
			w.reach(site, nil, 0.5)
		}
	}
	// Where the task names its start, the best matches for its other words are more likely on the way, or beside it.
	weight := 0.5
	if w.nodes != nil {
		weight = 0.3
	}
	for _, ranking := range rankings {
		starts := 0
		for _, region := range ranking.Regions[:min(len(ranking.Regions), 50)] {
			if region.Definition == nil || starts == maxStarts {
				continue
			}
			if site := (xref.Site{File: region.Candidate.File, Definition: *region.Definition}); w.isStep(site) {
				starts++
				w.reach(site, w.entry(site, maxEntries), weight/float64(starts+1))
			}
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
func (w *walk) entry(site xref.Site, depth int) *node {
	if depth == 0 || w.byKey[keyOf(site)] != nil || len(w.search.Postings(lexical.Uses, site.Name)) > maxUsers {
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
	best := slices.MaxFunc(callers, func(a, b xref.Site) int { return cmp.Compare(w.match(a), w.match(b)) })
	if len(callers) > 2 && w.match(best) < clearMatch {
		return nil
	}
	return w.reach(best, w.entry(best, depth-1), 0.1)
}
