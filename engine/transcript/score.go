package transcript

import (
	"cmp"
	"errors"
	"slices"

	"ctxpan/index/lexical"
)

const (
	lengthWeight = 0.5  // BM25's b
	toolWeight   = 0.6  // a tool repeats the words of files; people say what they decided
	minShare     = 0.25 // of the best score
)

// candidate is an indexed turn.
type candidate struct {
	*entry
	path            string
	score, coverage float64
}

// inOrder returns every turn in the order of the transcripts and, for each catalogue that has any, their positions by document.
func inOrder(catalogues []*catalogue) (turns []candidate, positions map[*catalogue][]int) {
	type run struct {
		*catalogue
		path    string
		entries []entry
	}
	var runs []run
	total, positions := 0, map[*catalogue][]int{}
	for _, c := range catalogues {
		for start, end := 0, 0; start < len(c.Turns); start = end {
			for end < len(c.Turns) && c.Turns[end].Stretch == c.Turns[start].Stretch {
				end++
			}
			runs = append(runs, run{c, c.Stretches[c.Turns[start].Stretch].Path, c.Turns[start:end]})
		}
		total += len(c.Turns)
		if len(c.Turns) > 0 {
			positions[c] = make([]int, len(c.Turns))
		}
	}
	slices.SortFunc(runs, func(a, b run) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.entries[0].Offset, b.entries[0].Offset))
	})
	turns = make([]candidate, 0, total)
	for _, r := range runs {
		for i := range r.entries {
			positions[r.catalogue][r.entries[i].Doc], turns = len(turns), append(turns, candidate{entry: &r.entries[i], path: r.path})
		}
	}
	return turns, positions
}

// score returns every turn, in the order of the transcripts, with its BM25 score.
func score(catalogues []*catalogue, wanted []string) (turns []candidate, err error) {
	type posting struct{ turn, count int }
	turns, positions := inOrder(catalogues)
	postings, length := make([][]posting, len(wanted)), 0.0
	for _, turn := range turns {
		length += float64(turn.Terms)
	}
	for c, byDoc := range positions {
		shard, err := lexical.Open(c.shard())
		if err != nil {
			return nil, err
		}
		for t, term := range wanted {
			err = errors.Join(err, shard.Postings(lexical.Body, term, func(doc, count int32) {
				postings[t] = append(postings[t], posting{byDoc[doc], int(count)})
			}))
		}
		if err := errors.Join(err, shard.Close()); err != nil {
			return nil, err
		}
	}
	meanLength, total := float32(length/float64(len(turns))), 0.0
	for _, matches := range postings {
		// The matches are added to the total, or a word would count for nothing in a short history whose every turn has it.
		docFreq := max(len(matches), 1)
		idf := float64(lexical.IDF(docFreq, len(turns)+docFreq))
		total += idf
		for _, p := range matches {
			turn := &turns[p.turn]
			turn.score += idf * float64(lexical.TermFrequency(float32(p.count), float32(turn.Terms)/meanLength, lengthWeight))
			turn.coverage += idf
		}
	}
	for i := range turns {
		turn := &turns[i]
		turn.coverage /= total
		turn.score *= turn.coverage
		if turn.Role == ToolCall || turn.Role == ToolResult {
			turn.score *= toolWeight
		}
	}
	return turns, nil
}

// bestFirst returns the positions of the turns that match. Of equals, the later comes first.
func bestFirst(turns []candidate, sources map[string]source) (order []int) {
	best := 0.0
	for _, turn := range turns {
		best = max(best, turn.score)
	}
	for at, turn := range turns {
		if turn.score > 0 && (turn.score >= minShare*best || turn.coverage > 0.99) {
			order = append(order, at)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		if turns[a].score != turns[b].score {
			return cmp.Compare(turns[b].score, turns[a].score)
		}
		return cmp.Or(sources[turns[b].path].ModTime().Compare(sources[turns[a].path].ModTime()), b-a)
	})
	return order
}
