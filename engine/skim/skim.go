// Package skim ranks files roughly, by the task's words in their paths and texts, while there is no index.
// It reads the likeliest files first, so that its first rows come soon in a tree of any size.
package skim

import (
	"cmp"
	"context"
	"slices"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/terms"
)

const (
	maxHits   = 20
	stepBytes = 6 << 20
	// Every byte that is read here delays the index.
	maxBytes = 96 << 20

	pathWeight   = 1.5
	lengthWeight = 0.6
	usualBytes   = 10_000
)

// worth scales the scores of each kind of file. The kinds that it leaves out are not read.
var worth = [kind.Count]float32{kind.Source: 1, kind.Test: 0.6, kind.Docs: 0.5, kind.Build: 0.5, kind.CI: 0.5, kind.Example: 0.5}

// Hit is a file that has some of the task's words.
type Hit struct {
	Path  string
	Words []string // as the task spells them
}

// Search is one task's progress through a tree. It serves one goroutine at a time.
type Search struct {
	tree       *index.Unindexed
	terms      []task.Term
	vocabulary *terms.Vocabulary
	files      []file // in the order of reading
	read       int    // how many of them have been
	readBytes  int64
}

type file struct {
	*index.File
	inPath []int32 // positions in the terms
	counts []count
}

type count struct{ term, times int32 }

// New prepares a search of the allowed files.
func New(tree *index.Unindexed, t *task.Task, isAllowed func(path string) bool) *Search {
	s := &Search{tree: tree, terms: slices.DeleteFunc(slices.Clone(t.Terms), func(term task.Term) bool { return term.Weight() == 0 })}
	if len(s.terms) == 0 {
		return s
	}
	wanted := make([]string, len(s.terms))
	for i, term := range s.terms {
		wanted[i] = term.Text
	}
	s.vocabulary = terms.NewVocabulary(wanted)
	matcher := s.vocabulary.Matcher()
	for i := range tree.Files {
		f := file{File: &tree.Files[i]}
		if worth[f.Kind] == 0 || !isAllowed(f.Path) {
			continue
		}
		matcher.Each(f.Path, func(term int32) {
			if !slices.Contains(f.inPath, term) {
				f.inPath = append(f.inPath, term)
			}
		})
		s.files = append(s.files, f)
	}
	promise := func(f file) float32 { return worth[f.Kind] * (2 + float32(len(f.inPath))) }
	slices.SortStableFunc(s.files, func(a, b file) int { return cmp.Compare(promise(b), promise(a)) })
	return s
}

// IsDone reports whether another Step would change nothing.
func (s *Search) IsDone() bool { return s.read == len(s.files) || s.readBytes >= maxBytes }

// Step reads some more files, and returns the best of all that have been read.
func (s *Search) Step(ctx context.Context) []Hit {
	first, limit := s.read, s.readBytes+stepBytes
	for ; s.read < len(s.files) && s.readBytes < limit; s.read++ {
		s.readBytes += s.files[s.read].Size
	}
	fresh := s.files[first:s.read]
	index.OnAllCores(len(fresh), func() func(int) {
		matcher, times := s.vocabulary.Matcher(), make([]int32, len(s.terms))
		return func(at int) {
			if ctx.Err() != nil {
				return
			}
			clear(times)
			matcher.Each(s.tree.Text(fresh[at].Path), func(term int32) { times[term]++ })
			for term, n := range times {
				if n > 0 {
					fresh[at].counts = append(fresh[at].counts, count{int32(term), n})
				}
			}
		}
	})
	return s.best()
}

// weights returns what each term is worth, going by how rare it is in the files that have been read.
func (s *Search) weights() []float32 {
	docFreq := make([]int, len(s.terms))
	for _, f := range s.files[:s.read] {
		for _, c := range f.counts {
			docFreq[c.term]++
		}
	}
	weights := make([]float32, len(s.terms))
	for i, term := range s.terms {
		weights[i] = (term.Weight() + term.In(task.Headline)) * lexical.IDF(docFreq[i], s.read)
	}
	return weights
}

func (s *Search) best() (hits []Hit) {
	type scored struct {
		*file
		score float32
	}
	var ranked []scored
	weights := s.weights()
	for at := range s.read {
		f := &s.files[at]
		var score float32
		for _, c := range f.counts {
			score += float32(weights[c.term] * lexical.TermFrequency(float32(c.times), float32(f.Size)/usualBytes, lengthWeight))
		}
		for _, term := range f.inPath {
			score += float32(weights[term] * pathWeight)
		}
		if len(f.counts) > 0 {
			ranked = append(ranked, scored{f, score * worth[f.Kind]})
		}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for _, f := range ranked[:min(len(ranked), maxHits)] {
		hit := Hit{Path: f.Path}
		for _, c := range f.counts {
			hit.Words = append(hit.Words, s.terms[c.term].Word)
		}
		hits = append(hits, hit)
	}
	return hits
}
