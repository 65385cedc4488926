// The least that a Qt Widgets page can do: the baseline for the web page's start-up.
#include <QApplication>
#include <QPushButton>

int main(int argc, char** argv) {
  static int argumentCount = argc;
  new QApplication(argumentCount, argv);
  (new QPushButton("Hello"))->showFullScreen();
}
