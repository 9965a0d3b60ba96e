package git

import (
	"context"
	"fmt"
	"os/exec"
)

// The oldest git that ctxpan is tested with.
const oldestMajor, oldestMinor = 2, 25

// CheckVersion refuses a git that is too old. It starts a process, so it is called only before a first index and after a failure.
func CheckVersion(ctx context.Context) error {
	out, _ := exec.CommandContext(ctx, "git", "version").Output()
	return checkVersion(string(out))
}

func checkVersion(banner string) error {
	var major, minor int
	if count, _ := fmt.Sscanf(banner, "git version %d.%d", &major, &minor); count < 2 {
		return nil // an unknown build gets the benefit of the doubt
	}
	if major > oldestMajor || major == oldestMajor && minor >= oldestMinor {
		return nil
	}
	return fmt.Errorf("git %d.%d is too old: ctxpan needs git %d.%d or newer", major, minor, oldestMajor, oldestMinor)
}
