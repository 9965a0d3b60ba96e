package needs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/job"
	"ctxpan/engine/pack"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

const (
	// A plain word with more uses than this was not meant as a name.
	maxDoubtfulUses = 150
	// A name that the task only mentions brings its uses if it has no more than this.
	maxAsideUses   = 45
	maxAsideNames  = 2
	definitionHead = 30 // lines of a definition that come before any use's context
	wholeSites     = 3  // further definitions of the name show only their signatures
)

// symbol is a name with its definitions and uses.
type symbol struct {
	sites []xref.Site
	uses  []xref.Use
}

func (s symbol) exists() bool { return len(s.sites)+len(s.uses) > 0 }

// definitionsOf finds a name as written. An owner that is only a variable, as in "res.render", is passed over.
func (f *Finder) definitionsOf(written string) []xref.Site {
	query := xref.ParseQuery(written)
	for _, owner := range slices.Compact([]string{query.Owner, ""}) {
		for _, ending := range []string{"", "?", "!"} { // in Ruby these are part of the name
			sites := f.search.Xref.Definitions(xref.Query{Path: query.Path, Owner: owner, Name: query.Name + ending})
			sites = slices.DeleteFunc(sites, func(site xref.Site) bool { return !f.search.Eligible(site.File) })
			if len(sites) > 0 {
				return sites
			}
		}
	}
	return nil
}

// lookUp finds a name's definitions and uses. Of several definitions it keeps those whose owner the task names, if there are any.
func (f *Finder) lookUp(written string) symbol {
	name, sites := xref.ParseQuery(written).Name, f.definitionsOf(written)
	owned := slices.DeleteFunc(slices.Clone(sites), func(site xref.Site) bool {
		_, isNamed := f.search.Task.Named(site.Owner)
		return !isNamed
	})
	if len(owned) > 0 && name == written {
		sites = owned
	}
	if len(sites) > 0 {
		name = sites[0].Name
	}
	uses := slices.DeleteFunc(f.search.Xref.Uses(name, sites), func(use xref.Use) bool {
		return !f.search.Eligible(use.File) || len(use.Text) > maxLineBytes
	})
	return symbol{sites, uses}
}

// isFileName tells "ops.js" from "Cart.total".
func (f *Finder) isFileName(written string) bool {
	return strings.Contains(written, "/") || slices.ContainsFunc(f.search.Files, func(file index.File) bool {
		return strings.HasSuffix(file.Path, written) && path.Base(file.Path) == written && path.Ext(written) != ""
	})
}

// findUses follows the first of the wording's names that exists.
func (f *Finder) findUses() {
	for _, target := range f.job.Targets {
		isDefined := f.definitionsOf(target.Name) != nil
		if f.isFileName(target.Name) || !isDefined && (!target.IsCode || xref.ParseQuery(target.Name).Name != target.Name) {
			continue
		}
		found := f.lookUp(target.Name)
		isSure := f.job.IsPlain && (target.IsCode || len(found.uses) <= maxDoubtfulUses)
		if !found.exists() || !isSure && len(found.uses) > maxDoubtfulUses {
			continue
		}
		share := doubtfulShare
		if isSure || target.IsCode && isDefined {
			share = wholeRoom
		}
		for _, name := range append([]string{target.Name}, target.Also...) {
			if name != target.Name {
				found = f.lookUp(name)
			}
			if !found.exists() || f.isFileName(name) {
				continue
			}
			f.addUses(name, found, share)
			if !f.search.Task.Long {
				f.settle(job.Uses, name, isSure && isDefined && len(f.job.Parts) == 0)
			}
		}
		return
	}
}

// findMentioned adds what the names in a short task lead to, where its wording gave no job of its own:
// the trail of a name beside something new, or else the name's few uses.
func (f *Finder) findMentioned() {
	for _, target := range f.job.Mentioned {
		if len(f.named) == maxAsideNames || f.isFileName(target.Name) {
			continue
		}
		if f.job.AddsNew {
			if found := f.newTrailOf(target, maxAsideUses/2); found.hits != nil {
				f.offerTrail(target.Name, found, asideShare)
			}
			continue
		}
		if len(f.search.Postings(lexical.Body, terms.Whole(xref.ParseQuery(target.Name).Name))) > maxAsideUses || f.definitionsOf(target.Name) == nil {
			continue
		}
		if found := f.lookUp(target.Name); len(found.uses) > 0 && len(found.uses) <= maxAsideUses {
			need := f.usesNeed(target.Name, found, asideShare)
			need.IsOptional, need.Extras = true, nil
			for at := range need.Places {
				place := &need.Places[at]
				place.Lines, place.IsBare, place.Wider = place.Wider[0].Range, false, nil
			}
			f.named = append(f.named, need)
		}
	}
}

func (f *Finder) addUses(written string, found symbol, share float64) {
	if !found.exists() {
		need := newNeed("uses of "+written, written, written+", which is in no file that was searched", share, nil)
		need.Of = 1
		f.named = append(f.named, need)
		return
	}
	if len(found.sites) > 0 {
		f.named = append(f.named, f.definitionNeed(written, found.sites))
	}
	f.named = append(f.named, f.usesNeed(written, found, share))
}

func (f *Finder) definitionNeed(written string, sites []xref.Site) pack.Need {
	sites = slices.SortedStableFunc(slices.Values(sites), func(a, b xref.Site) int {
		return cmp.Compare(trailWeights[f.search.Files[b.File].Kind], trailWeights[f.search.Files[a.File].Kind])
	})
	need := newNeed("definition of "+written, "definitions", "definitions of "+written, 0.4, nil)
	for at, site := range sites {
		doc := f.search.Document(site.File)
		place := f.place(site.File, site.Signature.Widen(0, doc.All()), "defines "+site.Name)
		if at < wholeSites {
			place.Wider = []pack.Snippet{exact(opening(doc, site.Definition, definitionHead), 1), exact(opening(doc, site.Definition, 5*definitionHead), 0.2)}
		}
		if at >= wholeSites || site.Lines.Len() <= 3 {
			place.Wider = append(place.Wider, surroundings(doc, place.Lines, 0.01)...)
		}
		need.Places = append(need.Places, place)
	}
	if len(sites) == 1 {
		need.Label, need.What = "definition", "the definition of "+written
	}
	return need
}

// usesNeed has a bare line for each use. Those in code come first, and the sure ones before the doubtful.
func (f *Finder) usesNeed(written string, found symbol, share float64) pack.Need {
	weight := func(use xref.Use) float64 {
		return f.trailWeight(use.File) * (1 + float64(use.Kind))
	}
	need := newNeed("uses of "+written, "uses", "uses of "+written, share, nil)
	need.UsesOf = written
	for _, use := range slices.SortedStableFunc(slices.Values(found.uses), func(a, b xref.Use) int { return cmp.Compare(weight(b), weight(a)) }) {
		place := f.place(use.File, lineAt(use.Line), "uses "+written)
		place.IsBare = true
		if len(need.Places)+len(need.Extras) < maxWidenedUses {
			place.Wider = surroundings(f.search.Document(use.File), place.Lines, 0.003*(0.5+float64(weight(use))))
		}
		if use.IsNamesake { // it seems to mean something else, so the job can do without it
			need.Extras = append(need.Extras, place)
		} else {
			need.Places = append(need.Places, place)
		}
	}
	if len(need.Places) == 1 {
		need.What = "the one use of " + written
	}
	return need
}

// Context for more uses than this would take longer to work out than any budget could repay.
const maxWidenedUses = 1000
