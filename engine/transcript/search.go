package transcript

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"ctxpan/cache"
	"ctxpan/engine/guard"
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	excerptBytes   = 1500
	neighbourBytes = 300
)

// Hit is a turn that matches a query. All its text is redacted.
type Hit struct {
	Turn
	Agent     string  `json:"agent"`
	Session   string  `json:"session"`
	Relevance float64 `json:"relevance"` // the share of the query that it has, rare words counting most
	Compacted bool    `json:"compacted"` // the conversation was compacted after it
	Before    *Turn   `json:"before,omitzero"`
	After     *Turn   `json:"after,omitzero"`
}

// Search returns the best turns of the conversations held in or below roots, and how many transcripts there are.
// The allowed values are not taken for secrets.
func Search(ctx context.Context, roots []string, query string, limit int, allowed ...string) (hits []Hit, transcripts int, err error) {
	wanted := queryTerms(query)
	if len(wanted) == 0 {
		return nil, 0, errors.New("the query has no word to search for")
	}
	go guard.Load()
	dir, err := cache.Folder("transcripts", formatVersion+strings.Join(roots, "\n"))
	if err != nil {
		return nil, 0, err
	}
	stored, err := index.OpenTextStore[coverage](ctx, dir)
	if err != nil {
		return nil, 0, err
	}
	defer stored.Close()
	sources := find(roots)
	shards, err := refresh(ctx, stored, sources)
	if err != nil {
		return nil, 0, err
	}
	turns, err := score(stored, shards, wanted)
	if err != nil {
		return nil, 0, err
	}
	compactions := map[string]int64{}
	for _, kept := range shards {
		for _, s := range kept.Label.Stretches {
			compactions[s.Path] = max(compactions[s.Path], s.Compaction)
		}
	}
	read := reader{allowed: allowed, redactor: guard.NewRedactor(), files: map[string]*guard.File{}}
	seen := map[string]bool{}
	for _, at := range bestFirst(turns, sources) {
		c := turns[at]
		turn := read.turn(c)
		if turn == nil || seen[turn.Text] { // a resumed conversation copies its past
			continue
		}
		seen[turn.Text] = true
		session, _, _ := strings.Cut(filepath.Base(c.path), extension)
		hit := Hit{
			Turn: *turn, Agent: sources[c.path].agent, Session: session,
			Relevance: math.Round(c.coverage*100) / 100, Compacted: c.Offset < compactions[c.path],
		}
		if at > 0 && turns[at-1].path == c.path {
			hit.Before = read.turn(turns[at-1])
		}
		if at+1 < len(turns) && turns[at+1].path == c.path {
			hit.After = read.turn(turns[at+1])
		}
		hits = append(hits, hit)
		if len(hits) == limit {
			break
		}
	}
	matcher := terms.NewVocabulary(wanted).Matcher()
	for i := range hits {
		read.finish(&hits[i].Turn, matcher, excerptBytes)
		read.finish(hits[i].Before, matcher, neighbourBytes)
		read.finish(hits[i].After, matcher, neighbourBytes)
	}
	return hits, len(sources), nil
}

// queryTerms leaves out small words, unless there are no others.
func queryTerms(query string) (wanted []string) {
	for _, term := range task.Parse(query, nil, nil).Terms {
		if !term.Common {
			wanted = append(wanted, term.Text)
		}
	}
	if wanted == nil {
		for _, word := range terms.Words(query) {
			wanted = append(wanted, terms.Of(word)...)
		}
	}
	slices.Sort(wanted)
	return slices.Compact(wanted)
}

// reader reads the turns of one answer. A secret that one of them names is hidden in all.
type reader struct {
	allowed  []string
	redactor *guard.Redactor
	files    map[string]*guard.File // by text
}

// turn returns a turn with its secrets still in it, or nil if it is gone.
func (r reader) turn(c candidate) *Turn {
	var turn Turn
	eachLine(c.path, c.Offset, c.End, func(_ int64, line []byte) bool {
		turn, _ = parse(line)
		return false
	})
	if turn.Text == "" {
		return nil
	}
	turn.Text = text.Clip(turn.Text, 2*maxTurnBytes)
	if r.files[turn.Text] == nil {
		file := guard.NewFile("", text.NewLines(turn.Text), r.allowed...)
		file.Scan(file.All())
		r.redactor.Learn(file)
		r.files[turn.Text] = file
	}
	return &turn
}

// finish redacts a turn, if there is one, and then cuts it to the part that matches best.
func (r reader) finish(turn *Turn, matcher *terms.Matcher, limit int) {
	if turn != nil {
		file := r.files[turn.Text]
		redacted, _ := r.redactor.Lines(file, file.All())
		turn.Text = excerpt(redacted, matcher, limit)
	}
}

// excerpt returns the stretch of content, of about limit bytes, that has the most different terms.
func excerpt(content string, matcher *terms.Matcher, limit int) string {
	if len(content) <= limit {
		return content
	}
	lastSeen, best, start := map[int32]int{}, 0, 0
	for at, word := range terms.Words(content[:min(len(content), maxTurnBytes)]) {
		matcher.Each(word, func(term int32) {
			lastSeen[term] = at
			near, first := 0, at
			for _, seen := range lastSeen {
				if at-seen < limit/2 {
					near, first = near+1, min(first, seen)
				}
			}
			if near > best {
				best, start = near, max(first-limit/4, 0)
			}
		})
	}
	if start == 0 {
		return text.Clip(content, limit)
	}
	for start += max(strings.IndexAny(content[start:start+limit/8], " \n"), 0); !utf8.RuneStart(content[start]); {
		start++
	}
	return "…" + text.Clip(strings.TrimSpace(content[start:]), limit)
}
