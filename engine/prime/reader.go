package prime

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"ctxpan/cache"
	"ctxpan/engine/config"
	"ctxpan/engine/diff"
	"ctxpan/engine/language"
	"ctxpan/engine/pack"
	"ctxpan/index/git"
	"ctxpan/index/text"
)

// Reader says whom a pack is for.
type Reader struct {
	Baseline string // their name; if it is empty, the pack stands alone and nothing is recorded
	Fresh    bool   // the pack stands alone, and once delivered is all that they have
	// PackedOnly keeps a new baseline to the packed files. That is quick in any project, but the next prime is an overview.
	PackedOnly bool
}

// conversation is what a baseline knows beside its files.
type conversation struct {
	Turns        int      `json:"turns,omitzero"`
	Tokens       int      `json:"tokens,omitzero"`
	Told         []string `json:"told,omitzero"` // see pack.Delivery
	NoOverview   bool     `json:"no_overview,omitzero"`
	PackedOnly   bool     `json:"packed_only,omitzero"`
	EndsWithPack bool     `json:"ends_with_pack,omitzero"`
}

func (c *conversation) add(tokens int, told []string) {
	c.Turns++
	c.Tokens += tokens
	c.Told = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Told, told))))
}

// lastTurn names what the reader was last sent.
func (c *conversation) lastTurn() string {
	if c.EndsWithPack {
		return "the last pack"
	}
	return "the last prime"
}

// Holding is how much a reader has. It is zero for a new one.
type Holding struct {
	Files  int `json:"files"`
	Lines  int `json:"lines"`
	Tokens int `json:"tokens"` // of all the packs and primes that they were sent
	Turns  int `json:"turns"`  // how many those were
}

// HoldingOf reads how much a reader has of the project at root.
func HoldingOf(ctx context.Context, root, name string) (Holding, error) {
	if err := cache.CheckBaselineName(name); err != nil {
		return Holding{}, err
	}
	known, err := loadBaseline(ctx, git.Repo{Root: root}, name)
	if err != nil {
		return Holding{}, err
	}
	return known.holding(), nil
}

func (b *baseline) holding() Holding {
	holding := Holding{Tokens: b.Conversation.Tokens, Turns: b.Conversation.Turns}
	for _, lines := range b.seen() {
		holding.Files++
		holding.Lines += text.CountLines(lines)
	}
	return holding
}

// seen returns the lines that the reader has, by path.
func (b *baseline) seen() map[string][]text.Range {
	seen := map[string][]text.Range{}
	for name, known := range b.Files {
		if known.Lines != nil {
			seen[name] = known.Lines
		}
	}
	return seen
}

// Turn is one pack in a conversation: what its reader has before it, and the means to record its delivery.
type Turn struct {
	Holding Holding
	Has     *pack.Reader // nil if the pack must stand alone
	Notes   []string     // for the user

	reader Reader
	start  string // the stamp of the baseline that Has is from
}

// StartTurn finds what a reader has of the files in scope, and how that has changed.
func StartTurn(ctx context.Context, scope Scope, settings config.Settings, reader Reader) (*Turn, error) {
	turn := &Turn{reader: reader}
	if reader.Fresh {
		return turn, nil
	}
	known, err := loadBaseline(ctx, scope.Repo, reader.Baseline)
	if err != nil {
		return nil, err
	}
	turn.Holding, turn.start = known.holding(), known.stamp
	if known.isCorrupt {
		turn.Notes = []string{"the baseline was corrupt, so this pack stands alone"}
	}
	if turn.Holding.Files == 0 {
		return turn, nil
	}
	changes, lines, err := known.changesToSeen(ctx, scope)
	project := pack.Project{Name: filepath.Base(scope.Repo.Root)}
	if len(changes) > 0 { // only they are labelled with it, and it takes a pass over every file
		project.Language = language.Detect(scope.Files, settings.Prime.LanguageThreshold).Language
	}
	turn.Has = &pack.Reader{Lines: lines, Told: known.Conversation.Told, Changes: pack.Changes{Project: project, Since: "you saw them", Files: changes}}
	return turn, err
}

// changesToSeen compares only the files in scope that the reader has lines of, and returns those lines too.
func (b *baseline) changesToSeen(ctx context.Context, scope Scope) ([]*diff.File, map[string][]text.Range, error) {
	seen, mayBeRenamed := b.seen(), false
	for name := range seen {
		if !scope.Allowed(name) {
			delete(seen, name)
		} else if _, exists := scope.Find(name); !exists && !b.Conversation.PackedOnly {
			mayBeRenamed = true
		}
	}
	narrowed := scope
	if !mayBeRenamed {
		narrowed = scope.narrowedTo(slices.Collect(maps.Keys(seen)))
	}
	narrowed.Allowed = func(name string) bool {
		return seen[name] != nil || mayBeRenamed && b.Files[name].Hash == "" && scope.Allowed(name)
	}
	comparison, err := b.compare(ctx, narrowed)
	changes := slices.DeleteFunc(comparison.Changes, func(change *diff.File) bool { return seen[change.FormerPath()] == nil })
	return scope.Prioritise(changes), seen, err
}
