// Makes an edit, and waits to be killed. Its argument is the folder for its data.
#include "tests/support/driver.h"

int main(int, char** argv) {
  faultline::test::isolate();
  qputenv("XDG_DATA_HOME", argv[1]);
  int count = 1;
  const QApplication application(count, argv);
  faultline::test::Driver driver("lease-pause");
  driver.click("fence=strict");
  while (true) QTest::qWait(1000);
}
