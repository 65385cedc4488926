// When a thread ends, MinGW frees its thread_local variables and only then calls their destructors, which crashes.
// Qt has a few such variables. This takes the place of the function that registers those destructors, so they never
// run. What that leaves unfreed is a few kilobytes for each thread that has ended.
#ifdef __MINGW32__
// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is the compiler's
extern "C" int __cxa_thread_atexit(void (*)(void*), void*, void*) noexcept { return 0; }
#endif
