// Package reword finds the repository's own words for those of a task: other spellings, and related words.
package reword

import (
	"ctxpan/engine/task"
	"ctxpan/index"
	"ctxpan/index/kind"
)

// Vocabulary is the words of a repository, as one task sees them.
type Vocabulary struct {
	*index.Snapshot
	Task      *task.Task
	Dropped   []string             // words that the user does not want
	IsPrimary func(kind.Kind) bool // whether the task is after files of a kind
}
