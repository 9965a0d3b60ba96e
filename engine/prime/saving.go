package prime

import (
	"fmt"

	"ctxpan/cache"
	"ctxpan/index"
)

// Writing the overview of a larger project would take longer than the diff whose saving it is to show.
const maxMeasuredBytes = 1_000_000

// overviewSize is the size of the project's overview under some options.
type overviewSize struct {
	Options string `json:"options"`
	Tokens  int    `json:"tokens"`
}

// overviewKey names the options that decide an overview's size.
func (b builder) overviewKey() string {
	return cache.Key(fmt.Sprint(b.options.Options, b.MaxChars, b.Excludes, b.settings.Exclude))
}

// overviewTokens measures the full prime that a diff saves. For a large project it estimates: with a budget from
// the last overview, since that filled the budget as this one would, and without one from a sample of the files.
func (b builder) overviewTokens() (count int, isRough bool) {
	total := 0
	for _, file := range b.scope.Files {
		if b.scope.Allowed(file.Path) {
			total += int(file.Size)
		}
	}
	switch {
	case total <= maxMeasuredBytes:
	case b.options.Unlimited():
		return b.sampledTokens(total), true
	case b.lastOverview.Options == b.overviewKey() && b.lastOverview.Tokens*maxBytesPerToken < total:
		return b.lastOverview.Tokens, true
	}
	b.Review, b.LeaveOut = false, nil
	overview, err := b.overview()
	if err != nil {
		return 0, false // not even an empty overview fits, so nothing was saved
	}
	return overview.FullTokens, false
}

// With more bytes than this for each token of its overview, a project was cut to the budget.
const maxBytesPerToken = 8

// sampledTokens estimates the tokens of all files from evenly spaced samples. total is their size in bytes.
func (b builder) sampledTokens(total int) int {
	const samples, sampleBytes, tagTokens = 100, 1000, 15
	counter, _ := b.options.Counter()
	step := total / samples
	sum, next := 0.0, step/2
	for id, file := range b.scope.Files {
		if !b.scope.Allowed(file.Path) {
			continue
		}
		for size := int(file.Size); next < size; next += step {
			content := b.scope.Text(index.ID(id))
			start := min(next*len(content)/size, max(len(content)-sampleBytes, 0))
			sample := content[start:min(start+sampleBytes, len(content))]
			sum += float64(step) * float64(counter.Count(sample)*len(content)) / float64(max(len(sample), 1)*size)
		}
		sum += tagTokens
		next -= int(file.Size)
	}
	return int(sum)
}
