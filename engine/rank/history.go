package rank

import (
	"path"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/history"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/portable"
)

const (
	closestCommits = 30
	usualSubject   = 60 // bytes
	noFile         = -1
)

// commitLog is the history, joined to today's files.
type commitLog struct {
	*history.Log
	files   []index.ID // for each of the log's paths
	sources []float32  // how many source files each commit touched, at least 1
	commits column     // how many commits touched each file
}

func (p commitLog) each(commit history.Commit, visit func(index.ID)) {
	for _, position := range commit.Files {
		if id := p.files[position]; id != noFile {
			visit(id)
		}
	}
}

var joinedHistory = index.OncePerSnapshot(joinHistory)

// joinHistory follows a file that has moved, where its name alone is enough to know it.
func joinHistory(s *index.Snapshot) commitLog {
	p := commitLog{Log: s.History()}
	p.files = make([]index.ID, len(p.Paths))
	moved := map[string]index.ID{}
	for position, name := range p.Paths {
		id, exists := s.Find(name)
		if !exists {
			id = noFile
			moved[path.Base(name)] = noFile
		}
		p.files[position] = id
	}
	const ambiguous = -2
	for id := range s.Files {
		base := path.Base(s.Files[id].Path)
		if earlier, wanted := moved[base]; wanted && earlier == noFile {
			moved[base] = index.ID(id)
		} else if wanted {
			moved[base] = ambiguous
		}
	}
	for position, id := range p.files {
		if id == noFile {
			p.files[position] = max(moved[path.Base(p.Paths[position])], noFile)
		}
	}
	return p
}

// decay is a commit's weight, which falls by e over span later ones. Age is never read from the clock.
func decay(age int, span float64) float32 { return float32(portable.Exp(-float64(age) / span)) }

// scoreHistory scores how often and how lately each file changed.
func (s *Search) scoreHistory() {
	s.commitLog = joinedHistory(s.Snapshot)
	s.commitLog.commits = s.newColumn()
	s.commitLog.sources = make([]float32, len(s.commitLog.Commits))
	justNow, lately, often, last, tested := s.newColumn(), s.newColumn(), s.newColumn(), s.newColumn(), s.newColumn()
	for age, commit := range s.commitLog.Commits {
		var sources, hasTest float32
		s.commitLog.each(commit, func(id index.ID) {
			sources += flag(s.Files[id].Kind == kind.Source)
			hasTest = max(hasTest, flag(s.Files[id].Kind == kind.Test))
		})
		s.commitLog.sources[age] = max(sources, 1)
		short, long := decay(age, 40)/s.commitLog.sources[age], decay(age, 400)
		s.commitLog.each(commit, func(id index.ID) {
			justNow[id] += short
			lately[id] += long
			tested[id] += hasTest / s.commitLog.sources[age]
			s.commitLog.commits[id]++
			if s.commitLog.commits[id] == 1 {
				last[id] = 1 - log1p(age)/log1p(history.Depth)
			}
		})
	}
	for id, count := range s.commitLog.commits {
		if count > 0 {
			justNow[id], lately[id], often[id], tested[id] = log1p(justNow[id]), log1p(lately[id]), log1p(count), tested[id]/(count+3)
		}
	}
	// The floors are for a young repository, where every file is new and one commit more means nothing.
	s.columns[changedJustNow], s.columns[changedLately], s.columns[changedOften] = s.scaleAbove(justNow, 1), s.scaleAbove(lately, 2), s.scaleAbove(often, 3)
	s.columns[lastChanged], s.columns[changedWithTests], s.columns[commitNamed] = last, tested, s.newColumn()
	for _, prefix := range s.Task.Commits {
		if commit, found := s.commitLog.Find(prefix); found {
			s.commitLog.each(commit, func(id index.ID) { s.columns[commitNamed][id] = 1 / sqrt(len(commit.Files)) })
		}
	}
}

func (s *Search) subjectsWithEachTerm() [][]int32 {
	commitsWith := make([][]int32, len(s.Task.Terms))
	for i, term := range s.Task.Terms {
		if !term.Common {
			commitsWith[i] = s.History().WithTerm(term.Text)
		}
	}
	return commitsWith
}

// scoreSubjectWords takes the subjects of all commits to a file as one text, and matches the task against that.
func (s *Search) scoreSubjectWords(commitsWith [][]int32) {
	words, headline, counts := s.newColumn(), s.newColumn(), s.newColumn()
	var touched []index.ID
	for i, term := range s.Task.Terms {
		for _, at := range commitsWith[i] {
			s.commitLog.each(s.commitLog.Commits[at], func(id index.ID) {
				if counts[id] == 0 {
					touched = append(touched, id)
				}
				counts[id] += 1 / s.commitLog.sources[at]
			})
		}
		worth := lexical.IDF(len(commitsWith[i]), len(s.commitLog.Commits))
		for _, id := range touched {
			words[id] += float32((float32(term.Weight()/2) + term.In(task.Headline)) * worth * lexical.TermFrequency(counts[id], s.commitLog.commits[id]/20, 0.75))
			headline[id] += float32(term.In(task.Headline) * worth * sqrt(counts[id]/float32(len(commitsWith[i])+3)))
			counts[id] = 0
		}
		touched = touched[:0]
	}
	s.columns[subjectWords], s.columns[subjectHeadline] = s.scaleAbove(words, 5), s.scaleAbove(headline, 2)
}

// scoreSimilarCommits credits the files of the single commits that read most like the task.
func (s *Search) scoreSimilarCommits(commitsWith [][]int32) {
	commits := s.commitLog.Commits
	similarity, closeness := make(column, len(commits)), make(column, len(commits))
	for i, term := range s.Task.Terms {
		worth := lexical.IDF(len(commitsWith[i]), len(commits))
		stress, opening := float32(term.Weight()/2)+term.In(task.Headline), min(term.In(task.Headline)+float32(term.In(task.Lead)/2)+float32(term.Weight()/4), 1.5)
		for _, at := range commitsWith[i] {
			similarity[at] += float32(stress * worth * lexical.TermFrequency(1, float32(len(commits[at].Subject))/usualSubject, 0.5))
			closeness[at] += opening * worth / sqrt(len(commits[at].Subject)+20)
		}
	}
	similar, near := s.newColumn(), s.newColumn()
	for place, at := range similarity.top(closestCommits, func(at int32) bool { return similarity[at] > 0 && len(commits[at].Files) > 0 }) {
		s.commitLog.each(commits[at], func(id index.ID) { similar[id] += similarity[at] / float32(place+2) / sqrt(len(commits[at].Files)) })
	}
	for at, c := range closeness { // a 4-norm, so that one close commit outweighs many distant ones
		if c > 0 {
			weight := float32(c * c * c * c / s.commitLog.sources[at] * decay(at, 4000))
			s.commitLog.each(commits[at], func(id index.ID) { near[id] += weight })
		}
	}
	for id := range near {
		near[id] = sqrt(sqrt(near[id]))
	}
	s.columns[similarCommits], s.columns[closeCommits] = s.scaleAbove(similar, 2), s.scaleAbove(near, 1)
}

// changedWith scores each file by how much of the seeds' history it shares.
func (p commitLog) changedWith(seeds []seed) column {
	weights, together := make(column, len(p.commits)), make(column, len(p.commits))
	for _, seed := range seeds {
		weights[seed.file] = seed.weight / (p.commits[seed.file] + 2)
	}
	for _, commit := range p.Commits {
		var weight float32
		p.each(commit, func(id index.ID) { weight += weights[id] })
		if weight > 0 {
			p.each(commit, func(id index.ID) { together[id] += (weight - weights[id]) * 2 / sqrt(len(commit.Files)+2) })
		}
	}
	for id, share := range together {
		together[id] = sqrt(max(share, 0))
	}
	return together
}

// newest returns the log cut to its last commits.
func (p commitLog) newest(count int) commitLog {
	log := history.Log{Commits: p.Commits[:min(len(p.Commits), count)]}
	recent := commitLog{Log: &log, files: p.files, commits: make(column, len(p.commits))}
	for _, commit := range log.Commits {
		recent.each(commit, func(id index.ID) { recent.commits[id]++ })
	}
	return recent
}

// sharedCommits counts for each file the commits that also changed a seed.
func (p commitLog) sharedCommits(seeds []seed) column {
	isSeed, counts := make([]bool, len(p.commits)), make(column, len(p.commits))
	for _, seed := range seeds {
		isSeed[seed.file] = true
	}
	for _, commit := range p.Commits {
		hasSeed := false
		p.each(commit, func(id index.ID) { hasSeed = hasSeed || isSeed[id] })
		if hasSeed {
			p.each(commit, func(id index.ID) { counts[id]++ })
		}
	}
	return counts
}
