! SPDX-License-Identifier: MIT
! From Fortran: launches a kernel of kernels.c on a matrix, and reduces all of it, each column, and a section.
!
!     gfortran $(pkg-config --variable=includedir hiplaunch)/hiplaunch/hiplaunch.f90 fortran.f90 \
!         $(pkg-config --libs hiplaunch) -o fortran
program fortran
    use, intrinsic :: iso_c_binding
    use hiplaunch
    implicit none

    integer(c_int64_t), parameter :: rows = 4, columns = 3
    type(hiplaunch_device) :: device
    type(hiplaunch_stream) :: stream
    real(c_float), target :: matrix(rows, columns)
    type(c_ptr), target :: x, y

    matrix = reshape([1, 2, 2, 0, 0, 3, 4, 0, 2, 3, 6, 0], shape(matrix))

    call hiplaunch_check(hiplaunch_device_open('', device))
    call hiplaunch_check(hiplaunch_stream_create(device, stream))
    call hiplaunch_check(hiplaunch_malloc(device, c_sizeof(matrix), x))
    call hiplaunch_check(hiplaunch_memcpy(stream, x, c_loc(matrix), c_sizeof(matrix)))
    call hiplaunch_check(hiplaunch_malloc(device, c_sizeof(matrix), y))
    call hiplaunch_check(hiplaunch_memset(stream, y, 0_c_int8_t, c_sizeof(matrix)))

    call add_twice_x_to_y()
    call print_sum()
    call print_norms()
    call print_sum_of_section()

    call hiplaunch_free(device, x)
    call hiplaunch_free(device, y)
    call hiplaunch_stream_destroy(stream)
    call hiplaunch_device_close(device)

contains

    subroutine add_twice_x_to_y()
        type(hiplaunch_module) :: kernels
        type(hiplaunch_kernel) :: saxpy
        type(hiplaunch_config) :: config
        integer(c_int), target :: n
        real(c_float), target :: a

        n = size(matrix)
        a = 2
        call hiplaunch_check(hiplaunch_module_load(device, 'kernels', kernels))
        call hiplaunch_check(hiplaunch_module_kernel(kernels, 'saxpy', saxpy))
        config = hiplaunch_config(grid=hiplaunch_dim3((n + 255)/256), block=hiplaunch_dim3(256))
        call hiplaunch_check(hiplaunch_launch(stream, saxpy, config, &
                                              [hiplaunch_arg(n), hiplaunch_arg(a), hiplaunch_arg(x), hiplaunch_arg(y)]))
        call hiplaunch_module_unload(kernels)
    end subroutine

    subroutine print_sum()
        real(c_float), target :: total

        call hiplaunch_check(hiplaunch_reduce(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, y, rows*columns, c_loc(total), &
                                              ior(HIPLAUNCH_EXACT, HIPLAUNCH_RESULT_HOST)))
        print '(a, f0.1)', 'sum: ', total
    end subroutine

    ! The library's axes are row-major, so a Fortran array's extents go last to first.
    subroutine print_norms()
        real(c_float), target :: norms(columns)

        call hiplaunch_check(hiplaunch_reduce_axis(stream, HIPLAUNCH_NRM2, HIPLAUNCH_F32, y, outer=columns, &
                                                   length=rows, inner=1_c_int64_t, result=c_loc(norms), &
                                                   flags=HIPLAUNCH_RESULT_HOST))
        print '(a, *(1x, f0.1))', 'norms of the columns:', norms
    end subroutine

    ! sum(y(2:3, 2:3)). A Fortran pointer to device memory gives its elements' addresses, but must not be read.
    subroutine print_sum_of_section()
        real(c_float), pointer :: on_device(:, :)
        real(c_float), target :: total

        call c_f_pointer(y, on_device, [rows, columns])
        call hiplaunch_check(hiplaunch_reduce_strided(stream, HIPLAUNCH_SUM, HIPLAUNCH_F32, c_loc(on_device(2, 2)), &
                                                      [hiplaunch_axis(2, rows), hiplaunch_axis(2, 1)], rank=2, &
                                                      over=3, result=c_loc(total), flags=HIPLAUNCH_RESULT_HOST))
        print '(a, f0.1)', 'sum of a section: ', total
    end subroutine
end program
