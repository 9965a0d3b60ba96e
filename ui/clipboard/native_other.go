//go:build !windows

package clipboard

import "errors"

func copyNatively(string) error { return errors.ErrUnsupported }
