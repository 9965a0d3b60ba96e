package rank

import (
	"ctxpan/engine/task"
	"ctxpan/index/terms"
)

const quoteLength = 4

// phrase is a few terms in a row, packed 16 bits to a term.
type phrase uint64

// phrases are the task's word pairs and four-word runs, each with its position in worths.
type phrases struct {
	ids    map[phrase]int32
	worths []phraseWorth
}

type phraseWorth struct {
	worth      float32
	isQuote    bool
	inHeadline bool
}

// window is the last few terms of a text.
type window struct {
	recent phrase
	length int
}

func (w *window) push(term int32) {
	if term == terms.None {
		w.length = 0
		return
	}
	w.recent, w.length = w.recent<<16|phrase(term+1), w.length+1
}

// each visits the pair and the run that end here.
func (w *window) each(visit func(p phrase, length int)) {
	if w.length >= 2 {
		visit(w.recent&(1<<32-1), 2)
	}
	if w.length >= quoteLength {
		visit(w.recent, quoteLength)
	}
}

func newPhrases(t *task.Task, idfs []float32) *phrases {
	all := &phrases{ids: map[phrase]int32{}}
	for line, sequence := range t.Phrases {
		var w window
		for at, term := range sequence {
			w.push(term)
			w.each(func(p phrase, length int) {
				var sum float32
				distinctive := 0
				for _, member := range sequence[at+1-length : at+1] {
					sum += idfs[member]
					distinctive += int(flag(!t.Terms[member].Common))
				}
				if _, known := all.ids[p]; !known && distinctive >= 2 && sequence[at] != sequence[at-1] {
					all.ids[p] = int32(len(all.worths))
					all.worths = append(all.worths, phraseWorth{sum, length == quoteLength, line == 0})
				}
			})
		}
	}
	return all
}

// sum adds up the worths of some word pairs, and of some quotations.
func (all *phrases) sum(ids []int32, worths []float32) (pairs, quotes float32) {
	for _, id := range ids {
		if p := all.worths[id]; p.isQuote {
			quotes += worths[id]
		} else {
			pairs += float32(worths[id] * (1 + float32(flag(p.inHeadline)/2)))
		}
	}
	return pairs, log1p(quotes / 10)
}
