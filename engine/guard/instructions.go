package guard

import (
	"strings"
	"sync"

	"ctxpan/index/multimatch"
	"ctxpan/index/text"
)

var (
	instructionWords = sync.OnceValue(func() *multimatch.Set {
		return multimatch.New("instruction", "prompt", "you are now", "<system", "<|im_start", "[inst]", "the user")
	})
	instruction = text.Pattern(`\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|system|your) (?:\w+ )?(?:instructions?|prompts?)` +
		`|\byou are now (?:an?|in|the) |\bnew (?:system )?instructions:|\b(?:reveal|print|repeat) your system prompt` +
		`|\bdo not (?:tell|inform) the user|^\W*<system(?:-\w+)?>|<\|im_start\|>|\[inst\]`)
)

// IsInstruction reports whether a line reads as an order to a model.
func IsInstruction(line string) bool {
	return instructionWords().AnyIn(line) && instruction().MatchString(strings.ToLower(line))
}
