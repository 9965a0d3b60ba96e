package session

import (
	"fmt"
	"slices"
	"time"

	"ctxpan/cache"
)

const (
	// Each conversation has a baseline of its own, so that two windows never share one by accident.
	baselinePrefix    = "app-"
	startLayout       = "20060102-150405"
	keptConversations = 5
	offeredFor        = 24 * time.Hour // after a conversation starts, later runs offer to go on with it
)

func newBaselineName() string {
	now := time.Now()
	return fmt.Sprintf("%s%s-%06d", baselinePrefix, now.Format(startLayout), now.Nanosecond()/1000)
}

// latestConversation returns the app's newest baseline if it is recent, and removes all but the last few.
func latestConversation(root string) string {
	store, err := cache.OpenBaselines(root)
	if err != nil {
		return ""
	}
	names := slices.DeleteFunc(store.Names(), func(name string) bool { return startOf(name).IsZero() })
	for _, name := range names[:max(len(names)-keptConversations, 0)] {
		_ = store.Remove(name) // the next run tries again
	}
	if len(names) == 0 || time.Since(startOf(names[len(names)-1])) > offeredFor {
		return ""
	}
	return names[len(names)-1]
}

// startOf reads the time in a baseline's name. It is zero for one that the app did not name.
func startOf(name string) time.Time {
	const microseconds = len("-000000")
	started, _ := time.ParseInLocation(baselinePrefix+startLayout, name[:max(len(name)-microseconds, 0)], time.Local)
	return started
}
