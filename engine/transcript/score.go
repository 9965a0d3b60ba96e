package transcript

import (
	"cmp"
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
	terms           int32 // its length
	score, coverage float64
}

// inOrder returns every turn in the order of the transcripts and, for each shard, where its turns are in that list.
func inOrder(shards []*shard) (turns []candidate, positions map[*shard][]int) {
	// A run is the turns of one stretch.
	type run struct {
		shard      *shard
		path       string
		start, end int
	}
	var runs []run
	total, positions := 0, map[*shard][]int{}
	for _, s := range shards {
		entries := s.Label.Turns
		for start, end := 0, 0; start < len(entries); start = end {
			for end < len(entries) && entries[end].Stretch == entries[start].Stretch {
				end++
			}
			runs = append(runs, run{s, s.Label.Stretches[entries[start].Stretch].Path, start, end})
		}
		total += len(entries)
		positions[s] = make([]int, len(entries))
	}
	slices.SortFunc(runs, func(a, b run) int {
		return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.shard.Label.Turns[a.start].Offset, b.shard.Label.Turns[b.start].Offset))
	})
	turns = make([]candidate, 0, total)
	for _, r := range runs {
		for i := r.start; i < r.end; i++ {
			positions[r.shard][i] = len(turns)
			turns = append(turns, candidate{entry: &r.shard.Label.Turns[i], path: r.path, terms: r.shard.Terms[i]})
		}
	}
	return turns, positions
}

// score returns every turn, in the order of the transcripts, with its BM25 score.
func score(stored *store, shards []*shard, wanted []string) ([]candidate, error) {
	type posting struct{ turn, count int }
	turns, positions := inOrder(shards)
	postings, length := make([][]posting, len(wanted)), 0.0
	for _, turn := range turns {
		length += float64(turn.terms)
	}
	for s, positionOf := range positions {
		err := stored.Postings(s, wanted, func(term, text, count int) {
			postings[term] = append(postings[term], posting{positionOf[text], count})
		})
		if err != nil {
			return nil, err
		}
	}
	meanLength, total := float32(length/float64(len(turns))), 0.0
	for _, matches := range postings {
		// The matches are added to the number of turns. Otherwise a word that is in every turn of a short history would have an idf of 0.
		docFreq := max(len(matches), 1)
		idf := float64(lexical.IDF(docFreq, len(turns)+docFreq))
		total += idf
		for _, p := range matches {
			turn := &turns[p.turn]
			turn.score += float64(idf * float64(lexical.TermFrequency(float32(p.count), float32(turn.terms)/meanLength, lengthWeight)))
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
