package hook

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"ctxpan/cache"
	"ctxpan/engine"
)

// BuildFlag makes the hook command call Build.
const BuildFlag = "--background-build"

const (
	// A build that failed is likely to fail again, and is not tried on every prompt.
	retryDelay = 10 * time.Minute
	// A hook takes the lock only to test it, for about this long. Whoever holds it for longer is building.
	lockPoll = 5 * time.Millisecond
)

// startBuild starts a process that calls Build, unless there is one.
func startBuild(e *engine.Engine) error {
	dir, err := cache.Folder("builds", e.Root)
	if err != nil || isBuilding(e.Root) {
		return err
	}
	if info, err := os.Stat(filepath.Join(dir, "failure")); err == nil && time.Since(info.ModTime()) < retryDelay {
		return errors.New("the last build failed: run ctxpan index to see why")
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	// It gets none of our streams, or the agent would wait for them to close.
	build := exec.Command(program, "hook", BuildFlag, "-C", e.Root)
	detach(build)
	if err := build.Start(); err != nil {
		return err
	}
	return build.Process.Release()
}

// Build brings the index up to date, unless another process is doing so for a hook.
func Build(ctx context.Context, root string) error {
	dir, unlock, err := lockBuild(ctx, root, 20*lockPoll)
	if err != nil {
		return err
	}
	defer unlock()
	e, err := engine.Open(ctx, root)
	if err == nil {
		defer e.Close()
		_, err = e.Status(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return errors.Join(err, cache.WriteFile(filepath.Join(dir, "failure"), []byte(err.Error())))
	}
	return err
}

func isBuilding(root string) bool {
	_, unlock, err := lockBuild(context.Background(), root, 4*lockPoll)
	if err == nil {
		unlock()
	}
	return errors.Is(err, context.DeadlineExceeded)
}

func lockBuild(ctx context.Context, root string, timeout time.Duration) (dir string, unlock func(), err error) {
	dir, err = cache.Folder("builds", root)
	if err != nil {
		return "", nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	unlock, err = cache.Lock(ctx, filepath.Join(dir, "lock"))
	return dir, unlock, err
}
