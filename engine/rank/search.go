// Package rank scores files and their regions against a task, as sums of named signals.
//
// Signals from the index shortlist some files. Those are read, and scored again with
// what only their text can show. The same vectors feed the fit that sets the weights.
package rank

import (
	"cmp"
	"slices"
	"sync"

	"ctxpan/engine/intent"
	"ctxpan/engine/task"
	"ctxpan/engine/xref"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	shortlistLength   = 30 // files that the first cycle reads
	laterShortlist    = 20 // a later cycle reads those of its best files that are new
	narrowedShortlist = 5  // and this many more from the folders of the strong files
)

// Query is what stays the same through the cycles of a search.
type Query struct {
	Task     *task.Task
	Intent   intent.Name
	Role     intent.Role
	Subjects []kind.Kind
	Allowed  func(path string) bool
	Favoured func(path string) bool
	Anchors  []Anchor
	IsFlow   bool        // the task asks how control gets somewhere, so steps are ranked too
	Include  []index.ID  // files to score whatever their rank
	Dropped  []string    // names not to follow
	Chased   []string    // names and words that the user wants found
	Cosines  [][]float32 // of each file's regions with the task; nil without an embedding model
	Everyday []float32   // the task's cosines with topics that are not code
	Weights  *Weights
}

// Anchor is a place that the user pointed at, by a pin or by asking for a diff. The search ranks around it.
type Anchor struct {
	File     index.ID
	Lines    text.Range // zero for the whole file
	IsChange bool       // it is a hunk of the diff, and not a pin
}

// Search is one query against one snapshot. It serves one goroutine.
type Search struct {
	*index.Snapshot
	Query
	Form Form
	Xref *xref.Resolver

	*traits
	eligible     []bool
	primary      [kind.Count]bool
	columns      []column // by Signal
	matcher      *terms.Matcher
	matchers     sync.Pool    // of more, for reading on all cores
	idfs         []float32    // of each term; 0 for one that no file has
	docFreqs     []int        // how many eligible files have each term
	inPaths      [][]index.ID // which files have each term in their path
	meaning      meaningScale
	reader       reader
	lines        map[index.ID][]namedLine
	commitLog    commitLog
	groups       *groups
	readings     map[index.ID]*reading
	testReadings map[index.ID]*reading // of tests that are no candidates
	frames       []Frame
	candidates   []index.ID
	anchored     map[index.ID][]text.Range // the Anchors
	ties         anchorTies
	graph        *callGraph
}

// NewSearch computes what the index says of every file.
func NewSearch(snapshot *index.Snapshot, query Query) *Search {
	s := &Search{Snapshot: snapshot, Query: query, Form: formOf(query), Xref: xref.New(snapshot), columns: make([]column, len(fileRows)), readings: map[index.ID]*reading{}, testReadings: map[index.ID]*reading{}}
	s.anchored = linesByFile(s.Anchors)
	wanted := make([]string, len(s.Task.Terms))
	for i, term := range s.Task.Terms {
		wanted[i] = term.Text
	}
	vocabulary := terms.NewVocabulary(wanted)
	s.matcher, s.matchers.New = vocabulary.Matcher(), func() any { return vocabulary.Matcher() }
	var parts sync.WaitGroup
	var inStems []stemTerm
	parts.Go(func() {
		s.groups = groupsOf(snapshot)
		inStems = s.matchPaths()
	})
	parts.Go(func() { joinedHistory(snapshot); s.Graph() })
	s.traits = traitsOf(snapshot)
	s.scoreScope()
	s.scoreText()
	s.scoreMentions()
	parts.Wait()
	parts.Go(func() {
		s.scoreHistory()
		commitsWith := s.subjectsWithEachTerm()
		s.scoreSimilarCommits(commitsWith)
		s.scoreSubjectWords(commitsWith)
	})
	s.scorePaths(inStems)
	s.scoreMeaning()
	s.scoreNames()
	parts.Wait()
	s.reader = reader{task: s.Task, idfs: s.idfs, phrases: newPhrases(s.Task, s.idfs)}
	s.scoreNeighbours()
	s.scorePins()
	s.scoreRequested()
	s.scoreUnmatched()
	s.limitSubjects()
	return s
}

func formOf(query Query) Form {
	switch {
	case query.Task.Long:
		return Issue
	case query.Intent == intent.Explain:
		return Question
	}
	return Request
}

// Ranking is the outcome of one cycle.
type Ranking struct {
	Files    []*Candidate // best first
	Regions  []*Region    // best first
	Steps    []*Step      // of a flow, best first
	Evidence []float32    // the signals of whether the task is about this repository
}

// Candidate is a file that was read and scored.
type Candidate struct {
	File      index.ID
	Signals   []float32 // by Signal
	Score     float32
	Share     float32 // the chance that it is the file to work on, if one of the candidates is
	Chance    float32 // the same, given that the user has pointed at the anchors
	Relevance float64
	Regions   []*Region // in file order
}

// Dispatch shortlists files by what the index says, and reads them. Feedback is nil in the first cycle.
func (s *Search) Dispatch(feedback *Feedback) {
	s.scoreFeedback(feedback)
	limit := shortlistLength
	if feedback != nil {
		limit = laterShortlist
	}
	s.readAll(s.Shortlist(limit, feedback))
}

// Rank scores the files that have been read so far, and their regions.
func (s *Search) Rank(feedback *Feedback) *Ranking {
	s.scoreReadings()

	ranking := &Ranking{}
	for _, id := range s.candidates {
		ranking.Files = append(ranking.Files, &Candidate{File: id})
	}
	s.describeAllRegions(ranking.Files, feedback)
	weights := s.fileWeights(FileStage)
	for _, c := range ranking.Files {
		c.Signals = s.Signals(c.File)
		c.Score = dot(weights, c.Signals)
	}
	keepLeader(ranking.Files, weights)
	slices.SortFunc(ranking.Files, func(a, b *Candidate) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.File, b.File)) })
	scores := make([]float32, len(ranking.Files))
	for i, c := range ranking.Files {
		scores[i] = c.Score
	}
	ranking.Evidence = s.evidence(ranking.Files)
	belief := s.belief(ranking.Evidence)
	s.trustAnchors(ranking.Files)
	for i, share := range softmax(scores) {
		c := ranking.Files[i]
		c.Share = share
		if s.isConnected(c.File) {
			c.Relevance = relevance(max(share, c.Chance*flag(!s.isAnchor(c.File))), belief)
		}
	}
	ranking.Regions = s.scoreRegions(ranking.Files)
	if s.IsFlow {
		ranking.Steps = s.scoreSteps(ranking.Files)
	}
	return ranking
}

// Affinity is how well a file suits the task by its path and its recent commits, from 0 to about 2. It reads no file.
func (s *Search) Affinity(id index.ID) float32 {
	return s.columns[pathHeadline].at(id) + float32(s.columns[changedLately].at(id)/2) + float32(s.columns[matchHeadline].at(id)/2)
}

// Signals returns a file's value for every signal.
func (s *Search) Signals(id index.ID) []float32 {
	values := make([]float32, len(s.columns))
	for signal, c := range s.columns {
		values[signal] = c.at(id)
	}
	return values
}

// Shortlist returns the files that look best from the index alone.
func (s *Search) Shortlist(limit int, feedback *Feedback) []index.ID {
	scores := s.weightedSum(s.columns, s.fileWeights(ShortlistStage))
	isCandidate := func(id index.ID) bool {
		return s.eligible[id] && s.isConnected(id) && !feedback.rulesOut(s.groups.dirOf(id))
	}
	shortlist := scores.top(limit, isCandidate)
	if feedback == nil {
		return shortlist
	}
	return slices.Concat(shortlist, feedback.reached, scores.top(narrowedShortlist, func(id index.ID) bool {
		return s.readings[id] == nil && slices.Contains(feedback.Folders, s.groups.dirOf(id)) && isCandidate(id)
	}))
}

// readAll reads the files that are not yet candidates, on all cores. Earlier candidates carry forward.
func (s *Search) readAll(shortlist []index.ID) {
	shortlist = append(shortlist, s.Include...)
	for _, pin := range s.Anchors {
		shortlist = append(shortlist, pin.File)
	}
	known := len(s.candidates)
	for _, id := range shortlist {
		if !slices.Contains(s.candidates, id) {
			s.candidates = append(s.candidates, id)
		}
	}
	s.readInto(s.readings, s.candidates[known:])
}

// readInto reads files on all cores. A matcher remembers words, so each file is quicker than the last.
func (s *Search) readInto(readings map[index.ID]*reading, ids []index.ID) {
	// The largest go first, so that no core is left alone with one at the end.
	ids = slices.SortedFunc(slices.Values(ids), func(a, b index.ID) int { return cmp.Compare(s.Files[b].Size, s.Files[a].Size) })
	read := make([]*reading, len(ids))
	index.InParallel(len(ids), func(at int) {
		matcher := s.matchers.Get().(*terms.Matcher)
		defer s.matchers.Put(matcher)
		read[at] = s.reader.read(s.Document(ids[at]), matcher)
	})
	for at, id := range ids {
		readings[id] = read[at]
	}
}

// Eligible reports whether a file passes the user's excludes.
func (s *Search) Eligible(id index.ID) bool { return s.eligible[id] }

// Defines reports whether any file defines name.
func (s *Search) Defines(name string) bool { return len(s.Xref.Definers(name)) > 0 }

// IsPrimary reports whether the task is after files of this kind.
func (s *Search) IsPrimary(k kind.Kind) bool { return s.primary[k] }

// DocFreq is how many files have the task's term at this position.
func (s *Search) DocFreq(term int) int { return s.docFreqs[term] }

// Has reports whether a candidate's text or path has the task's term at this position, or a stand-in for it.
func (s *Search) Has(c *Candidate, term int) bool {
	counts := s.readings[c.File].counts
	return counts[term] > 0 || slices.Contains(s.inPaths[term], c.File) || slices.ContainsFunc(s.Task.Terms[term].StandIns, func(other int32) bool { return counts[other] > 0 })
}
