package bolt

import (
	"testing"

	"github.com/errand-chat/errand/store/storetest"
)

func TestStore(t *testing.T) {
	storetest.Run(t, func(t *testing.T) func() (storetest.Store, error) {
		dir := t.TempDir()
		return func() (storetest.Store, error) { return Open(dir) }
	})
}
