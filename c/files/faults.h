// Faults of the system, in words.
//
// This folder is what the programs and the Python package share, since the library itself opens no file.
// Nothing in it prints or touches signals. A failure is an errno value, and 0 is success.

#ifndef C_FILES_FAULTS_H_
#define C_FILES_FAULTS_H_

// "cause; what to do" for an errno value.
const char *file_fault(int fault);

#endif  // C_FILES_FAULTS_H_
