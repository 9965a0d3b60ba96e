package rank

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/kind"
	"ctxpan/index/lexical"
	"ctxpan/index/syntax"
	"ctxpan/index/terms"
	"ctxpan/index/text"
)

const (
	subjectFiles = 5  // the likely files whose tests are sought
	testChoices  = 40 // the tests that are kept
)

// Test is a test file, scored as the one to extend.
type Test struct {
	File    index.ID
	Signals []float32 // by Signal
	Share   float32   // the chance that it is the one, if any is
	IsTied  bool      // something more than words ties it to the likely files
}

// Tests ranks the test files by how surely each tests the code that a ranking points at.
func (s *Search) Tests(ranking *Ranking) []Test {
	columns := s.testColumns(ranking)
	weights := s.Weights[TestStage][s.Form]
	scores := s.weightedSum(columns, weights)
	ids := scores.top(testChoices, func(id index.ID) bool { return s.eligible[id] && s.kinds[id] == kind.Test })
	together := s.commitLog.sharedCommits(s.subjects(ranking))
	tests, best := make([]Test, len(ids)), make([]float32, len(ids))
	for at, id := range ids {
		test := Test{File: id, IsTied: together[id] >= minSharedCommits}
		for _, c := range columns {
			test.Signals = append(test.Signals, c.at(id))
		}
		for _, signal := range []Signal{testSharesName, testHoldsName, testImports, testCalls} {
			test.IsTied = test.IsTied || test.Signals[signal] > minTie
		}
		tests[at], best[at] = test, scores[id]
	}
	for at, share := range softmax(best) {
		tests[at].Share = share
	}
	return tests
}

// One shared commit proves little: it may be a bulk edit, or the repository's first.
const minTie, minSharedCommits = 0.2, 2

func (s *Search) testColumns(ranking *Ranking) []column {
	subjects := s.subjects(ranking)
	columns := make([]column, len(TestStage.Rows()))
	columns[testSharesCommits] = s.commitLog.changedWith(subjects)
	columns[testSharesRecent] = s.commitLog.newest(recentCommits).changedWith(subjects)
	columns[testSharesFolder], columns[testSharesName] = s.groups.alike(subjects)
	columns[testHoldsName], columns[testSharesPath] = s.pathLikeness(subjects)
	columns[testImports] = s.linked(subjects)
	columns[testCalls] = s.follow(s.likelyDefinitions(ranking), lexical.Uses)
	for signal, of := range map[Signal]Signal{
		testMatch: matchHeadline, testNamesMatch: namesHeadline, testPathMatch: pathHeadline, testNameSpelled: baseRare, testUsesName: usesName,
		testSubjects: closeCommits, testLately: changedLately, testOften: changedOften, testSize: size,
	} {
		columns[signal] = s.columns[of]
	}
	return columns
}

const recentCommits = 500

// subjects returns the likeliest files that a test could be for.
func (s *Search) subjects(ranking *Ranking) (seeds []seed) {
	for _, c := range ranking.Files {
		if len(seeds) < subjectFiles && s.Files[c.File].Kind != kind.Test && c.Chance > 0.01 {
			seeds = append(seeds, seed{c.File, c.Chance})
		}
	}
	return seeds
}

func (s *Search) likelyDefinitions(ranking *Ranking) (leads []Lead) {
	for _, region := range ranking.Regions[:min(len(ranking.Regions), leadingRegions)] {
		def := region.Definition
		if def == nil || !def.IsSymbol() {
			continue
		}
		leads = s.addLead(leads, Lead{def.Name, region.Candidate.File, region.Share})
		if def.Owner != "" {
			leads = s.addLead(leads, Lead{def.Owner, region.Candidate.File, region.Share / 2})
		}
	}
	return leads
}

// pathLikeness scores the tests whose path holds a subject's name, and those whose path holds the name of its folder.
func (s *Search) pathLikeness(subjects []seed) (name, folder column) {
	name, folder = s.newColumn(), s.newColumn()
	credit := func(c column, word string, weight float32) {
		if len(word) < 3 {
			return
		}
		matches := s.testsHolding(word)
		for _, id := range matches {
			c[id] += weight / sqrt(sqrt(len(matches)))
		}
	}
	for _, subject := range subjects {
		credit(name, plainName(s.groups.core(subject.file)), subject.weight)
		credit(folder, plainName(path.Base(s.groups.dirOf(subject.file))), subject.weight)
	}
	return name, folder
}

var (
	plainFolderNames = index.OncePerSnapshot(func(s *index.Snapshot) *nameTable { return groupsOf(s).folderNames.respelled(plainName) })
	byPlainBase      = filesBy(func(name string) string { return plainName(path.Base(name)) })
)

// testsHolding returns the tests whose plain path contains word.
func (s *Search) testsHolding(word string) []index.ID {
	ids := byPlainBase(s.Snapshot).holding(word)
	for _, folder := range plainFolderNames(s.Snapshot).holding(word) {
		ids = append(ids, s.groups.folders.members[folder]...)
	}
	return slices.DeleteFunc(s.groups.distinct(ids), func(id index.ID) bool { return s.kinds[id] != kind.Test })
}

func plainName(written string) string { return strings.ToLower(strings.ReplaceAll(written, "-", "_")) }

// ReadTests reads on all cores the files that BestTests would read one by one.
func (s *Search) ReadTests(tests []Test) {
	var unread []index.ID
	for _, test := range tests {
		if s.readings[test.File] == nil && s.testReadings[test.File] == nil {
			unread = append(unread, test.File)
		}
	}
	s.readInto(s.testReadings, unread)
}

// BestTests returns up to limit regions of a file that pass keep, those closest to the task and to the likely definitions first.
func (s *Search) BestTests(id index.ID, ranking *Ranking, limit int, keep func(syntax.Region) bool) (best []text.Range) {
	s.ReadTests([]Test{{File: id}})
	r := cmp.Or(s.readings[id], s.testReadings[id])
	scores := make(column, len(r.Regions))
	for at := range r.regions {
		scores[at] = r.regions[at].inFile + r.regions[at].name
	}
	closest := slices.Max(append(scores, 1))
	for _, lead := range s.likelyDefinitions(ranking) {
		for _, at := range r.regionsUsing(lead.Name) {
			scores[at] += float32(2 * closest * lead.Weight)
		}
		parts, _ := terms.Split(lead.Name)
		parts = slices.DeleteFunc(parts, task.IsCommon)
		for at, region := range r.Regions {
			if region.Definition != nil {
				scores[at] += float32(3 * closest * lead.Weight * shareIn(parts, region.Definition.Name))
			}
		}
	}
	for _, at := range scores.top(limit, func(at int32) bool { return keep(r.Regions[at]) }) {
		if best == nil || scores[at] > closest/2 {
			best = append(best, r.Regions[at].Range)
		}
	}
	return best
}

// shareIn returns the share of some stems that a name has, squared so that one common part counts for little.
func shareIn(stems []string, name string) float32 {
	var found float32
	lower := strings.ToLower(name)
	for _, stem := range stems {
		found += flag(strings.Contains(lower, strings.TrimSuffix(stem, "i"))) // the stem of "entry" is "entri"
	}
	share := ratio(found, float32(len(stems)))
	return share * share
}
