package task

import (
	"slices"
	"strconv"
	"strings"

	"ctxpan/index/text"
)

// Mention is something in a task that may name a file: a path, a link, or a dotted module.
type Mention struct {
	Path  string // with slashes, and as PathKey spells it
	Line  int    // 0 if none was given
	Depth int    // in a stack trace, 1 for the innermost frame; otherwise 0
}

const (
	maxMentions = 300
	maxCommits  = 10
)

var (
	// The groups are the path, the sign that a line number follows, and that number.
	pathLike = text.Pattern(`([\w@.\x{C0}-\x{1FFF}-]*[\w\x{C0}-\x{1FFF}](?:(?:[./]+|::)[\w@\x{C0}-\x{1FFF}-]+)+)(?:(", line |#L|:|\()(\d+))?`)
	commitID = text.Pattern(`^[0-9a-f]{7,40}$`)
)

// findMentions finds what looks like a path, and what is one of the unusual paths, which may be nil.
func findMentions(written string, unusual *UnusualPaths) (mentions []Mention) {
	var frames []int
	innermostLast := false
	for line := range strings.Lines(written) {
		line = PathKey(withSlashes(strings.TrimSpace(line)))
		isPython := strings.HasPrefix(line, "File ") || strings.Contains(line, ".py in ")
		for _, match := range pathLike().FindAllStringSubmatchIndex(unusual.mask(line), maxMentions-len(mentions)) {
			mention := Mention{Path: strings.ReplaceAll(line[match[2]:match[3]], "::", ".")}
			isFrame := isPython && strings.HasSuffix(mention.Path, ".py")
			if match[4] >= 0 {
				mention.Line, _ = strconv.Atoi(line[match[6]:match[7]])
				isFrame = isFrame || mention.Line > 0 && line[match[4]:match[5]] != "#L"
			}
			if isFrame {
				mention.Depth = 1
				frames = append(frames, len(mentions))
				innermostLast = innermostLast || isPython
			} else if slices.Contains(mentions, mention) {
				continue
			}
			mentions = append(mentions, mention)
		}
	}
	if innermostLast {
		slices.Reverse(frames)
	}
	for depth, at := range frames {
		mentions[at].Depth = depth + 1
	}
	return mentions
}

func findCommits(written string) (commits []string) {
	for word := range strings.FieldsFuncSeq(written, func(r rune) bool { return r < '0' || r > '9' && r < 'A' }) {
		if len(word) >= 7 && len(commits) < maxCommits && commitID().MatchString(word) {
			commits = append(commits, word)
		}
	}
	return commits
}
