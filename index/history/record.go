package history

import (
	"maps"
	"slices"
	"strings"

	"ctxpan/index/terms"
)

// Record is a log as it is stored. Its few long values load several times as fast as a struct for each commit would.
type Record struct {
	Keys                     string
	Subjects, Authors, Paths texts
	Files                    lists // of each commit
	Terms                    texts // of the subjects, in order
	Holders                  lists // the commits that have each term
}

// texts holds strings, each ended by a zero byte.
type texts string

func joinTexts(all []string) texts { return texts(strings.Join(append(slices.Clip(all), ""), "\x00")) }

func (t texts) split() []string {
	all := strings.Split(string(t), "\x00")
	return all[:len(all)-1]
}

// lists holds lists of numbers end to end.
type lists struct{ Values, Ends []int32 }

func (l *lists) add(list []int32) {
	l.Values = append(l.Values, list...)
	l.Ends = append(l.Ends, int32(len(l.Values)))
}

func (l *lists) at(i int) []int32 {
	start := int32(0)
	if i > 0 {
		start = l.Ends[i-1]
	}
	return slices.Clip(l.Values[start:l.Ends[i]])
}

func (l *Log) record() Record {
	r := Record{Keys: l.keys, Paths: joinTexts(l.Paths)}
	var subjects, authors []string
	counter := terms.NewCounter()
	postings := map[string][]int32{}
	for at, commit := range l.Commits {
		subjects, authors = append(subjects, commit.Subject), append(authors, commit.Author)
		r.Files.add(commit.Files)
		counter.AddText(commit.Subject)
		counts, _ := counter.Take()
		for _, count := range counts {
			term := counter.Terms[count.Term]
			postings[term] = append(postings[term], int32(at))
		}
	}
	ordered := slices.Sorted(maps.Keys(postings))
	for _, term := range ordered {
		r.Holders.add(postings[term])
	}
	r.Subjects, r.Authors, r.Terms = joinTexts(subjects), joinTexts(authors), joinTexts(ordered)
	return r
}

// Incomplete counts the commits whose files are unknown, because a partial clone lacks their trees.
func (r Record) Incomplete() int { return strings.Count(r.Keys, incompleteMark) }

// Log unpacks the record.
func (r Record) Log() *Log {
	subjects, authors := r.Subjects.split(), r.Authors.split()
	log := &Log{Commits: make([]Commit, len(subjects)), Paths: r.Paths.split(), keys: r.Keys, terms: r.Terms.split(), postings: r.Holders}
	for at := range log.Commits {
		log.Commits[at] = Commit{subjects[at], authors[at], r.Files.at(at)}
	}
	return log
}
